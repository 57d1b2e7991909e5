import { Histogram } from "../../analysis/histogram.js";
import type { SnakesFigures } from "../../snakes/exact.js";
import type { Overshoot } from "../../snakes/track.js";
import type { SnakesChunk, SnakesJob } from "./task.js";

/** What a run found. `--json` prints exactly this. */
export interface SnakesSummary {
  version: 1;
  seed: string;
  firstGame: number;
  players: number;
  cells: number;
  overshoot: Overshoot;
  extraTurn: boolean;
  /** `classic`, `none`, a file's name, or `custom` for pairs. */
  jumps: string;
  exact: SnakesFigures;
  simulated: SimulatedSnakes;
  /** The time that the whole run took. */
  seconds: number;
}

interface SimulatedSnakes extends SnakesFigures {
  games: number;
  /** The mean's 95% interval: `null` for a single pawn. */
  low: number | null;
  high: number | null;
  min: number;
  max: number;
}

/** Adds up games in whole numbers, so that no figure depends on how they were cut into chunks. */
export class SnakesTally {
  private readonly turns = new Histogram();
  private readonly winners = new Histogram();
  private readonly taken: Float64Array;

  constructor(private readonly job: SnakesJob) {
    this.taken = new Float64Array(job.rules.jumps.length);
  }

  add({ turns, winners, taken }: SnakesChunk): void {
    for (const ofSeat of turns) this.turns.addAll(ofSeat);
    this.winners.addAll(winners);
    for (let jump = 0; jump < taken.length; jump++) this.taken[jump] += taken[jump];
  }

  figures(): SimulatedSnakes {
    const { games: pawns, ...spread } = this.turns.spread();
    const games = this.winners.total;
    const wins = Array.from(this.winners.counts.subarray(0, this.job.players), (count) => count / games);
    return {
      games,
      ...spread,
      firstPlayerWins: wins[0],
      wins,
      jumps: this.job.rules.jumps.map(([from, to], at) => ({ from, to, taken: this.taken[at] / pawns })),
      distribution: Array.from(this.turns.counts.subarray(0, spread.max + 1), (count) => count / pawns),
    };
  }
}
