import type { Range } from "../batch/range.js";
import type { Chunk } from "../batch/runner.js";
import type { Columns } from "../formats/results-writer.js";
import type { Cell } from "../naval/grid.js";
import { type Forfeit, RESULTS } from "../naval/result.js";
import { type Rules, shotLimit } from "../naval/rules.js";

/** What a strategy did in one game, kept on request. */
export interface GameRecord {
  readonly shots: Cell[];
  /** What it believed before each shot. */
  readonly heat?: number[][];
}

export interface Failure {
  readonly game: number;
  readonly result: Forfeit;
  readonly detail: string;
}

/** One strategy's results for consecutive games. Plain data, so that it can cross threads and machines. */
export interface Scores extends Columns {
  /** The shots really fired, and the time that they took. */
  moves: number;
  seconds: number;
  /** The first forfeit of each kind. */
  readonly failures: Failure[];
  /** One for each game, or none if they were not asked for. */
  readonly records: GameRecord[];
}

/** Every strategy's results for the same games. */
export interface NavalChunk extends Chunk {
  readonly strategies: readonly Scores[];
}

/** Plays one strategy. */
export type Lane = (range: Range) => Promise<Scores>;

export function emptyScores(games: number): Scores {
  const columns = {
    shots: new Uint16Array(games),
    attempts: new Int32Array(games),
    results: new Uint8Array(games),
  };
  return { ...columns, moves: 0, seconds: 0, failures: [], records: [] };
}

/** Marks the game at index `at` as lost. It counts as the shot limit, so that failing flatters no average. */
export function forfeit(scores: Scores, at: number, rules: Rules, failure: Failure): void {
  scores.shots[at] = shotLimit(rules);
  scores.results[at] = RESULTS.indexOf(failure.result);
  if (!scores.failures.some(({ result }) => result === failure.result)) scores.failures.push(failure);
}

export function shotLimitFailure(game: number, rules: Rules): Failure {
  const detail = `it fired ${shotLimit(rules)} shots without winning: remember the cells already played`;
  return { game, result: "shot-limit", detail };
}

export function joinScores(parts: readonly Scores[]): Scores {
  if (parts.length === 1) return parts[0];
  const whole = emptyScores(parts.reduce((games, part) => games + part.shots.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.shots.set(part.shots, at);
    whole.attempts.set(part.attempts, at);
    whole.results.set(part.results, at);
    whole.moves += part.moves;
    whole.seconds += part.seconds;
    at += part.shots.length;
  }
  return {
    ...whole,
    failures: parts.flatMap((part) => part.failures),
    records: parts.flatMap((part) => part.records),
  };
}

/** The first `games` of scores that begin at game `first`, with their share of the time. */
export function firstScores(scores: Scores, first: number, games: number): Scores {
  const share = games / scores.shots.length;
  return {
    shots: scores.shots.subarray(0, games),
    attempts: scores.attempts.subarray(0, games),
    results: scores.results.subarray(0, games),
    moves: scores.moves * share,
    seconds: scores.seconds * share,
    failures: scores.failures.filter(({ game }) => game < first + games),
    records: scores.records.slice(0, games),
  };
}
