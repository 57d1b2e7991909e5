import { type Counted, countGames } from "../analysis/tally.js";
import { newColumn } from "../base/memory.js";
import type { Range } from "../base/range.js";
import type { Columns } from "../formats/games-file.js";
import { COLUMN_TYPES, mapColumns } from "../formats/games-file.js";
import type { Layout } from "../naval/board.js";
import type { Cell } from "../naval/grid.js";
import { type Forfeit, RESULTS } from "../naval/referee.js";
import { type Rules, shotLimit } from "../naval/rules.js";

/** What a strategy did in one game, kept on request. */
export interface GameRecord {
  readonly shots: Cell[];
  /** What it believed before each shot. */
  readonly heat?: number[][];
  /** The fleet, where a placer hid it. */
  readonly layout?: Layout;
}

/** A game's heat maps are kept up to this many cells in all, which is every shot on boards up to 30×30. */
const MAX_HEAT_CELLS = 2_000_000;

/** Adds a turn's beliefs to a game's. The same ones stand before each of its shots. */
export function addHeat(heat: number[][], weights: ArrayLike<number>, length: number, shots: number): void {
  for (let shot = 0; shot < shots && heat.length * length < MAX_HEAT_CELLS; shot++)
    heat.push(Array.from({ length }, (_, cell) => (Number.isFinite(weights[cell]) ? weights[cell] : 0)));
}

export interface Failure {
  readonly game: number;
  readonly result: Forfeit;
  readonly detail: string;
  /** Whether the fault was the placer's, and not the shooter's. */
  readonly byPlacer?: boolean;
}

/** One strategy's results for consecutive games. Plain data, so that it can cross threads and machines. */
export interface Scores extends Columns {
  /** The shots really fired, and the time that they took. */
  moves: number;
  seconds: number;
  /** The time spent on a placer, besides. */
  readonly placingSeconds?: number;
  /** Whether the kernel played them, and not the referee. */
  readonly kernel?: boolean;
  /** Given by the kernel, a thread or a queue's worker. A part of the scores has none. */
  readonly counted?: Counted;
  /** The first forfeit of each kind. */
  readonly failures: Failure[];
  /** One for each game, or none if they were not asked for. */
  readonly records: GameRecord[];
  /** Why none of these games could be played, nor any after them. */
  readonly refusal?: { readonly cause: string; readonly byShooter: boolean };
}

/** The most that a game takes in all of its columns. */
export const GAME_BYTES = Object.values(COLUMN_TYPES).reduce((sum, type) => sum + type.BYTES_PER_ELEMENT, 0);

/** Adds scores up where they were played, to spare the thread that takes everyone's. */
export function withCounts(scores: Scores): Scores {
  return { ...scores, counted: scores.counted ?? countGames(scores) };
}

export function emptyScores(games: number): Scores {
  const columns = {
    shots: newColumn(Uint16Array, games),
    attempts: newColumn(Int32Array, games),
    results: newColumn(Uint8Array, games),
  };
  return { ...columns, moves: 0, seconds: 0, failures: [], records: [] };
}

/** Marks the game at index `at` as lost. It counts as the shot limit, so that failing flatters no average. */
export function forfeit(scores: Scores, at: number, rules: Rules, failure: Failure): void {
  scores.shots[at] = shotLimit(rules);
  scores.results[at] = RESULTS.indexOf(failure.result);
  // A bot's games may end out of order.
  const known = scores.failures.findIndex(({ result }) => result === failure.result);
  if (known < 0) scores.failures.push(failure);
  else if (failure.game < scores.failures[known].game) scores.failures[known] = failure;
}

/** The same for a game that the shooter gave up, which needs no warning. */
export function resign(scores: Scores, at: number, rules: Rules): void {
  scores.shots[at] = shotLimit(rules);
  scores.results[at] = RESULTS.indexOf("illegal");
}

/** Games with no shots, and this code for their result. */
export function unplayedScores(count: number, result: number, record?: string): Scores {
  const scores = emptyScores(count);
  scores.results.fill(result);
  return { ...scores, records: record ? Array.from({ length: count }, () => ({ shots: [] })) : [] };
}

export function shotLimitFailure(game: number, rules: Rules): Failure {
  const detail = `it fired ${shotLimit(rules)} shots without winning: remember the cells already played`;
  return { game, result: "shot-limit", detail };
}

export function joinScores(parts: readonly Scores[]): Scores {
  if (parts.length === 1) return parts[0];
  const sumOf = (value: (part: Scores) => number): number =>
    parts.reduce((sum, part) => sum + value(part), 0);
  const columns = mapColumns([emptyScores(0), ...parts], (name) => {
    const whole = newColumn<NonNullable<Columns[typeof name]>>(
      COLUMN_TYPES[name],
      sumOf(({ shots }) => shots.length),
    );
    let at = 0;
    for (const part of parts) {
      whole.set(part[name] ?? [], at);
      at += part.shots.length;
    }
    return whole;
  });
  return {
    ...columns,
    moves: sumOf(({ moves }) => moves),
    seconds: sumOf(({ seconds }) => seconds),
    placingSeconds: sumOf(({ placingSeconds = 0 }) => placingSeconds),
    kernel: parts.every((part) => part.kernel),
    failures: parts.flatMap((part) => part.failures),
    records: parts.flatMap((part) => part.records),
  };
}

/** Some of the games of scores that begin at game `origin`, with their share of the time. */
export function sliceScores(scores: Scores, origin: number, { first, count }: Range): Scores {
  const [from, to] = [first - origin, first - origin + count];
  const share = count / scores.shots.length;
  return {
    ...mapColumns([scores], (name) => scores[name]?.subarray(from, to)),
    moves: scores.moves * share,
    seconds: scores.seconds * share,
    kernel: scores.kernel,
    failures: scores.failures.filter(({ game }) => game >= first && game < first + count),
    records: scores.records.slice(from, to),
    refusal: scores.refusal,
  };
}

/** The time that some games took, shooting and placing. */
export function secondsOf({ seconds, placingSeconds = 0 }: Scores): number {
  return seconds + placingSeconds;
}
