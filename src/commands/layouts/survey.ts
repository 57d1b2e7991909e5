import { criticalT, halfWidth, interval, RISK } from "../../analysis/moments.js";
import { magnitude, power, powerOfTen, square } from "../../base/math.js";
import { newColumn } from "../../base/memory.js";
import type { Controls } from "../../base/options.js";
import type { Chunk, Range } from "../../base/range.js";
import { bundled, type Handler } from "../../hosts/threads.js";
import { Board } from "../../naval/board.js";
import { makePosition } from "../../naval/grid.js";
import { boardStream, retryLoop } from "../../naval/placement.js";
import type { Rules } from "../../naval/rules.js";
import { playTask, type RangeTask, timedChunk } from "../../runs/runner.js";

/** What the retry loop does, by simulation. Grids go row by row, and intervals are 95%. */
export interface RetrySurvey {
  seed: string;
  boards: number;
  /** Each cell's chance of holding a ship, and its interval. */
  occupancy: number[][];
  low: number[][];
  high: number[][];
  /** That chance, less the exact one under `uniform`: empty if the rules are too big to count. */
  difference: number[][];
  /** The cells that gain and lose most, or `null` where no difference stands out from the noise. */
  favoured: string | null;
  shunned: string | null;
  /** The draws for the whole fleet, and for each ship. */
  attempts: MeanWithInterval;
  attemptsByShip: (MeanWithInterval & { length: number })[];
}

const MAX_DEFAULT_BOARDS = 1_000_000;
/** By default, the survey takes about a second at most. */
const DEFAULT_MICROSECONDS = 1_000_000;
const PILOT = { boards: 20, attempts: 1_000_000 };

/** Without `count`, it lays a million boards, or a smaller power of ten if they are costly. */
export async function surveyRetry(
  rules: Rules,
  uniform: readonly number[][] | undefined,
  { seed, workers, count }: { seed: string; workers: number; count: number | undefined },
  controls: Controls,
): Promise<RetrySurvey> {
  const job = { rules, seed };
  const lay = await prepare(job);
  const cost = microsecondsPerBoard(rules, (first) => lay({ first, count: 1 }));
  const affordable = powerOfTen(Math.max(1, magnitude(DEFAULT_MICROSECONDS / cost)));
  const boards = count ?? Math.min(MAX_DEFAULT_BOARDS, affordable);

  const totals = new Totals(rules);
  const range = { first: 0, count: boards };
  for await (const chunk of playTask(retryTask(job, cost), { range, workers }, controls)) totals.add(chunk);
  return { seed, boards, ...totals.cells(boards, uniform), ...totals.attempts() };
}

/** Judged from the attempts of the first boards and never by the clock, so that a seed always gives the same survey. */
function microsecondsPerBoard({ width, height }: Rules, lay: (board: number) => RetryChunk): number {
  let [boards, attempts] = [0, 0];
  while (boards < PILOT.boards && attempts < PILOT.attempts) {
    attempts += lay(boards++).attempts.reduce((sum, draws) => sum + draws);
  }
  return (width * height) / 500 + attempts / boards / 50;
}

class Totals {
  private readonly covering: Float64Array;
  private readonly fleet = new RunningMean();
  private readonly ships: RunningMean[];

  constructor(private readonly rules: Rules) {
    this.covering = new Float64Array(rules.width * rules.height);
    this.ships = rules.fleet.map(() => new RunningMean());
  }

  add({ covering, attempts }: RetryChunk): void {
    const { ships } = this;
    for (let cell = 0; cell < covering.length; cell++) this.covering[cell] += covering[cell];
    for (let at = 0; at < attempts.length; at += ships.length) {
      let draws = 0;
      for (let ship = 0; ship < ships.length; ship++) {
        ships[ship].add(attempts[at + ship]);
        draws += attempts[at + ship];
      }
      this.fleet.add(draws);
    }
  }

  cells(
    boards: number,
    uniform: readonly number[][] | undefined,
  ): Omit<RetrySurvey, "seed" | "boards" | `attempts${string}`> {
    const { width, height } = this.rules;
    const inRows = (cells: number[]): number[][] =>
      Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width));
    const { mean, low, high } = chancesOf([...this.covering], boards);
    const simulated = { occupancy: inRows(mean), low: inRows(low), high: inRows(high) };
    if (uniform === undefined) return { ...simulated, difference: [], favoured: null, shunned: null };
    const exact = uniform.flat();
    const difference = exact.map((chance, cell) => mean[cell] - chance);
    // The largest of many differences needs wider intervals than any one of them: Bonferroni's.
    const wide = chancesOf([...this.covering], boards, RISK / exact.length);
    const positionOf = (gap: number): string | null => {
      const cell = difference.indexOf(gap);
      const standsOut = exact[cell] < wide.low[cell] || exact[cell] > wide.high[cell];
      return standsOut ? makePosition(Math.floor(cell / width), cell % width) : null;
    };
    return {
      ...simulated,
      difference: inRows(difference),
      favoured: positionOf(Math.max(...difference)),
      shunned: positionOf(Math.min(...difference)),
    };
  }

  attempts(): Pick<RetrySurvey, "attempts" | "attemptsByShip"> {
    return {
      attempts: this.fleet.estimate(),
      attemptsByShip: this.rules.fleet.map((length, ship) => ({ length, ...this.ships[ship].estimate() })),
    };
  }
}

interface RetryJob {
  readonly rules: Rules;
  readonly seed: string;
}

interface RetryChunk extends Chunk {
  /** For each cell, how many of these boards have a ship on it. */
  readonly covering: Int32Array;
  /** Board by board, the attempts of each ship. */
  readonly attempts: Int32Array;
}

const CHUNK_BOARDS = 32_768;

function retryTask(job: RetryJob, microseconds: number): RangeTask<RetryJob, RetryChunk> {
  const gameBytes = Int32Array.BYTES_PER_ELEMENT * job.rules.fleet.length;
  return { module: bundled("retry"), job, prepare, chunkGames: CHUNK_BOARDS, gameBytes, microseconds };
}

/** Readies this thread to lay ranges of boards with the retry loop: those that `simulate` plays on. */
export async function prepare({ rules, seed }: RetryJob): Promise<Handler<Range, RetryChunk>> {
  const board = new Board(rules);
  const { marks } = board;
  const stream = boardStream(seed);
  const ships = rules.fleet.length;
  const attemptsByShip = new Float64Array(ships);
  const place = retryLoop(board, stream, attemptsByShip);
  const lay = ({ first, count }: Range): Omit<RetryChunk, keyof Chunk> => {
    const covering = new Int32Array(marks.length);
    const attempts = newColumn(Int32Array, count * ships);
    for (let at = 0; at < count; at++) {
      stream.startGame(first + at);
      place();
      // A mark is under 128, so this adds 1 for a ship and 0 for water, with no branch.
      for (let cell = 0; cell < marks.length; cell++) covering[cell] += (marks[cell] + 127) >> 7;
      for (let ship = 0; ship < ships; ship++) {
        attempts[at * ships + ship] = attemptsByShip[ship];
        attemptsByShip[ship] = 0;
      }
    }
    return { covering, attempts };
  };
  return (range) => timedChunk(range, () => lay(range));
}

/** A mean, and its 95% interval: `null` for a single board. */
export interface MeanWithInterval {
  mean: number;
  low: number | null;
  high: number | null;
}

/** The mean of many numbers. Attempts reach millions on a crowded board, too many for a `Histogram`. */
export class RunningMean {
  /** The sums of the values to the powers 0 to 4. */
  private readonly sums = new Float64Array(5);

  add(value: number): void {
    const { sums } = this;
    const squared = value * value;
    sums[0]++;
    sums[1] += value;
    sums[2] += squared;
    sums[3] += squared * value;
    sums[4] += squared * squared;
  }

  estimate(): MeanWithInterval {
    const [count, firsts, seconds, thirds, fourths] = this.sums;
    const mean = firsts / count;
    const moments = {
      count,
      mean,
      squares: Math.max(0, seconds - mean * firsts),
      fourths: fourths - 4 * mean * thirds + 6 * square(mean) * seconds - 3 * power(mean, 3) * firsts,
    };
    return { mean, ...interval(mean, halfWidth(moments)) };
  }
}

/** Chances from counts of successes, with Wilson's intervals, which hold near 0 and 1 too. */
export function chancesOf(
  successes: readonly number[],
  trials: number,
  risk: number = RISK,
): Record<keyof MeanWithInterval, number[]> {
  const squared = square(criticalT(risk, Number.POSITIVE_INFINITY));
  const lowOf = (count: number): number => {
    const spread = Math.sqrt(squared * ((count * (trials - count)) / trials + squared / 4));
    return count === 0 ? 0 : (count + squared / 2 - spread) / (trials + squared);
  };
  return {
    mean: successes.map((count) => count / trials),
    low: successes.map(lowOf),
    high: successes.map((count) => 1 - lowOf(trials - count)),
  };
}
