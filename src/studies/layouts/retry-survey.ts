import { RISK } from "../../analysis/moments.js";
import type { Batch } from "../../batch/options.js";
import { playTask } from "../../batch/play-task.js";
import type { Controls } from "../../batch/runner.js";
import { makePosition } from "../../naval/position.js";
import type { Rules } from "../../naval/rules.js";
import { chancesOf, type MeanWithInterval, RunningMean } from "./intervals.js";
import { prepare, type RetryChunk, retryTask } from "./retry-task.js";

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
  { seed, workers, count }: Omit<Batch, "range"> & { count: number | undefined },
  controls: Controls,
): Promise<RetrySurvey> {
  const job = { rules, seed };
  const lay = await prepare(job);
  const cost = microsecondsPerBoard(rules, (first) => lay({ first, count: 1 }));
  const affordable = 10 ** Math.max(1, Math.floor(Math.log10(DEFAULT_MICROSECONDS / cost)));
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
