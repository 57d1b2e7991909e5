import { InputError, quote } from "./errors.js";
import { formatCount, parseCount } from "./values.js";

/** Consecutive games, numbered from 0. */
export interface Range {
  readonly first: number;
  readonly count: number;
}

export interface RangeOptions {
  readonly games?: number | string;
  readonly firstGame?: number | string;
  readonly shard?: string;
}

export const MAX_GAMES = 2 ** 31 - 1;

const DEFAULT_GAMES = 10_000;

/** The range holds whole matches, of `match` games each. */
export function resolveRange({ games, firstGame = 0, shard }: RangeOptions, match = 1): Range {
  const count = parseCount("--games (-n)", games ?? wholeMatches(DEFAULT_GAMES, match), 1, MAX_GAMES);
  const first = parseCount("--first-game", firstGame, 0, MAX_GAMES - 1);
  if (first + count > MAX_GAMES) {
    throw new InputError(
      `--first-game plus --games must not pass ${formatCount(MAX_GAMES)}: lower one of them`,
    );
  }
  for (const [flag, value] of Object.entries({ "--games (-n)": count, "--first-game": first })) {
    if (value % match === 0) continue;
    const fitting = largestDivisor(match, count, first);
    throw new InputError(
      `${flag} must be a multiple of --match ${match}, not ${value}: make it ${wholeMatches(value, match)}, or use --match ${fitting}`,
    );
  }
  return shard === undefined ? { first, count } : sliceOf({ first, count }, shard, match);
}

function largestDivisor(most: number, ...values: number[]): number {
  let divisor = most;
  while (values.some((value) => value % divisor > 0)) divisor--;
  return divisor;
}

/** So many games, rounded up to whole matches. */
export function wholeMatches(games: number, match: number): number {
  return match * Math.ceil(games / match);
}

function sliceOf({ first, count }: Range, shard: string, match: number): Range {
  const [, index, shards] = (/^\s*(\d{1,6})\s*\/\s*(\d{1,6})\s*$/.exec(shard) ?? []).map(Number);
  if (!(index >= 1 && index <= shards)) {
    throw new InputError(
      `--shard must be like 2/8, counting from 1 up to the number of shards, not ${quote(shard)}`,
    );
  }
  const matches = count / match;
  if (shards > matches) {
    const unit = match === 1 ? "games" : "matches";
    throw new InputError(`${matches} ${unit} cannot fill ${shards} shards: raise -n, or use fewer`);
  }
  const edge = (before: number): number => first + match * Math.floor((matches * before) / shards);
  return { first: edge(index - 1), count: edge(index) - edge(index - 1) };
}

/** What is left of a range after its first `done` games. */
export function restOf({ first, count }: Range, done: number): Range {
  return { first: first + done, count: count - done };
}

/** The results of a range of games. Each game adds its own columns. */
export interface Chunk extends Range {
  /** The time that playing took, waiting aside. It sizes the next chunks. */
  readonly seconds: number;
  /** Given where its columns are in borrowed memory. Nothing may read them after this call. */
  release?(): void;
}
