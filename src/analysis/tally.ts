import { plural } from "../base/values.js";
import { FORFEITS, type Forfeit, RESULTS } from "../naval/referee.js";
import type { Rules } from "../naval/rules.js";
import { type Estimate, estimateOf, fixedHalfWidth } from "./estimate.js";
import { Histogram, type Spread } from "./histogram.js";
import { adjustedEstimate, type Forfeiting, finishingNote, forfeitCost, luckNote } from "./luck/verdict.js";
import { interval, RISK } from "./moments.js";
import {
  BoardTotals,
  type Grouping,
  MatchTotals,
  type Sample,
  SINGLE_GAMES,
  Totals,
  type UnitCounts,
  unitCounts,
} from "./units.js";

/** One strategy's results. The figures count shots, and a forfeit counts as the shot limit. */
export interface StrategySummary extends Spread, UnitCounts {
  name: string;
  /** 1 for the lowest mean, without luck where that is known. Equal means share a rank. */
  rank: number;
  forfeits: number;
  forfeitsByKind: Record<Forfeit, number>;
  /** The mean of the games that it won, or `null` if it won none. */
  meanWon: number | null;
  /** What played its games, and how long that took on one worker. All are `null` for games read from a file. */
  engine: "kernel" | "referee" | null;
  seconds: number | null;
  gamesPerSecond: number | null;
  secondsPerMove: number | null;
  /** Whether the seed decides its games. A file does not say. */
  reproducible?: boolean;
  /** Where luck was taken out: the mean shots without it, and their 95% interval. */
  adjusted?: Pick<Spread, "mean" | "low" | "high">;
  /** Under salvo: the mean turns. */
  turns?: number;
  /** On every layout: whether its mean owes nothing to chance, and its longest game, with the command that shows it. */
  exact?: boolean;
  worst?: { shots: number; game: number; replay?: string | null };
}

/** What a worker has added up of some games, to spare the thread that takes everyone's. */
export interface Counted {
  /** By number of shots, the games that took it. */
  readonly shots: readonly number[];
  readonly attempts: number;
  readonly allWon: boolean;
}

export function countGames({
  shots,
  attempts,
  results,
}: Pick<Played, "shots" | "results"> & { readonly attempts: Int32Array }): Counted {
  const histogram = new Histogram();
  histogram.addAll(shots);
  return { shots: Array.from(histogram.counts), attempts: sumOf(attempts), allWon: bitsIn(results) === 0 };
}

export function sumOf(values: Int32Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum;
}

/** One strategy's consecutive games. Those that were read back from a file took no time. */
interface Played {
  readonly shots: Uint16Array;
  /** Indexes into `RESULTS`. */
  readonly results: Uint8Array;
  readonly adjusted?: Int32Array;
  readonly undrawn?: Uint8Array;
  readonly counted?: Counted;
  readonly moves: number;
  readonly seconds: number;
  readonly kernel?: boolean;
}

/** What a strategy's figures depend on, besides its games. Another tool's file tells none of it. */
export interface Circumstances {
  readonly rules?: Rules;
  readonly isUsers?: boolean;
  readonly reproducible?: boolean;
  /** How many layouts there are, where each was to be played once. */
  readonly layouts?: number;
  /** Leaves out the shots without luck, even where the games have them. */
  readonly keepLuck?: boolean;
}

/** Adds up one strategy's games. Feed it in their order. */
export class Tally {
  readonly shots = new Histogram();
  /** By number of shots, the first game of a run that took it. */
  readonly firstGames: number[] = [];
  private readonly matches: MatchTotals | undefined;
  private readonly boards: BoardTotals | undefined;
  private readonly forfeits = { byResult: new Float64Array(RESULTS.length), games: 0, shots: 0 };
  private readonly timed = { games: 0, moves: 0, seconds: 0 };
  private readonly adjusted: Totals;
  private undrawn = 0;
  private engine: StrategySummary["engine"] = null;

  constructor(
    public name: string,
    grouping: Grouping = SINGLE_GAMES,
    public circumstances: Circumstances = {},
  ) {
    this.adjusted = new Totals(grouping.match);
    this.matches = MatchTotals.for(grouping);
    this.boards = BoardTotals.for(grouping);
  }

  /** Adds a row of a file. `result` is an index into `RESULTS`. */
  add(shots: number, result: number): void {
    this.shots.add(shots);
    if (result !== 0) this.addForfeit(shots, result);
  }

  /** Adds the games from `first` on. */
  addColumns(first: number, played: Played): void {
    const { shots, results, adjusted, undrawn, counted, moves, seconds, kernel } = played;
    if (adjusted && !this.circumstances.keepLuck) this.adjusted.addColumn(first, adjusted);
    for (const one of undrawn ?? []) this.undrawn += one;
    if (counted) this.shots.addCounts(counted.shots);
    else this.shots.addAll(shots);
    this.matches?.addColumn(first, shots);
    this.boards?.addColumn(first, shots);
    if (!(counted?.allWon ?? bitsIn(results) === 0)) {
      for (const [at, result] of results.entries()) if (result !== 0) this.addForfeit(shots[at], result);
    }
    this.shots.counts.forEach((count, value) => {
      if (count > 0) this.firstGames[value] ??= first + shots.indexOf(value);
    });
    if (seconds === 0) return;
    this.timed.games += shots.length;
    this.timed.moves += moves;
    this.timed.seconds += seconds;
    if (this.engine !== "kernel") this.engine = kernel ? "kernel" : "referee";
  }

  sample(): Sample {
    return { games: this.shots.moments(), matches: this.matches?.moments(), boards: this.boards?.moments() };
  }

  get forfeiting(): Forfeiting {
    return {
      games: this.shots.total,
      forfeits: this.forfeits.games,
      isUsers: this.circumstances.isUsers ?? true,
    };
  }

  /** Its mean without luck, if all its games have that. */
  withoutLuck(): Estimate | undefined {
    const { rules } = this.circumstances;
    if (!rules || this.adjusted.count !== this.shots.total) return undefined;
    return adjustedEstimate(this.adjusted.sample(), [this.forfeiting], forfeitCost(rules));
  }

  /** Layouts come in order, so some of them are no sample of all. */
  get lacksLayouts(): boolean {
    return this.shots.total < (this.circumstances.layouts ?? 0);
  }

  get isExact(): boolean {
    const { layouts, reproducible = true } = this.circumstances;
    return reproducible && this.shots.total === layouts && this.undrawn === layouts;
  }

  summary(rank: number): StrategySummary {
    const { forfeits, shots } = this;
    const sample = this.sample();
    const wins = shots.total - forfeits.games;
    const { games, moves, seconds } = this.timed;
    const byKind = FORFEITS.map((kind) => [kind, forfeits.byResult[RESULTS.indexOf(kind)]]);
    const { rules, reproducible, layouts } = this.circumstances;
    const spread = shots.spread(sample);
    const calm = this.withoutLuck();
    return {
      name: this.name,
      rank,
      ...spread,
      ...((this.isExact || this.lacksLayouts) && { low: null, high: null }),
      ...(calm && {
        adjusted: { mean: calm.difference, ...interval(calm.difference, fixedHalfWidth(calm, RISK)) },
      }),
      ...(rules?.salvo && { turns: spread.mean / rules.salvo }),
      ...(layouts && {
        exact: this.isExact,
        worst: { shots: spread.max, game: this.firstGames[spread.max] },
      }),
      ...(reproducible !== undefined && { reproducible }),
      ...unitCounts(sample),
      forfeits: forfeits.games,
      forfeitsByKind: Object.fromEntries(byKind),
      meanWon: wins > 0 ? (shots.sum() - forfeits.shots) / wins : null,
      engine: this.engine,
      seconds: seconds > 0 ? seconds : null,
      gamesPerSecond: seconds > 0 ? games / seconds : null,
      secondsPerMove: seconds > 0 && moves > 0 ? seconds / moves : null,
    };
  }

  private addForfeit(shots: number, result: number): void {
    this.forfeits.byResult[result]++;
    this.forfeits.games++;
    this.forfeits.shots += shots;
  }
}

/** The bits that are set in any of its little-endian words. That is quicker than a look at each byte. */
export function bitsIn(bytes: Uint8Array): number {
  const { length } = bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  let bits = 0;
  let at = 0;
  for (; at + 4 <= length; at += 4) bits |= view.getInt32(at, true);
  for (; at < length; at++) bits |= bytes[at] << (8 * (at & 3));
  return bits;
}

export function summarise(tallies: readonly Tally[]): StrategySummary[] {
  const means = tallies.map((tally) => tally.withoutLuck()?.difference ?? tally.shots.moments().mean);
  return tallies.map((tally, at) => tally.summary(1 + means.filter((mean) => mean < means[at]).length));
}

/** What was done about luck, if anything. `pair` has both estimates of a difference to tell it by, or else the best mean does. */
export function luckNotes(
  tallies: readonly Tally[],
  pair?: { what: string; games: number; raw: Estimate; adjusted: Estimate },
): string[] {
  const calm = tallies.map((tally) => tally.withoutLuck());
  if (!calm.every((one) => one !== undefined)) return [];
  const means = calm.map(({ difference }) => difference);
  const at = means.indexOf(Math.min(...means));
  const { what, games, raw, adjusted } = pair ?? {
    what: `the mean of ${tallies[at].name}`,
    games: tallies[at].shots.total,
    raw: estimateOf(tallies[at].sample()),
    adjusted: calm[at],
  };
  const clean = tallies.filter(({ forfeiting }) => forfeiting.isUsers && forfeiting.forfeits === 0);
  const anyForfeit = tallies.some(({ forfeiting }) => forfeiting.forfeits > 0);
  const names = clean.map(({ name }) => name);
  const who =
    names.length === 1
      ? `${names[0]} finishes`
      : `${names.length > 3 ? `each of ${names.length} strategies finishes` : `${names.join(" and ")} finish`}`;
  return [
    luckNote(games, what, raw, adjusted),
    ...(clean.length > 0 && !(anyForfeit && tallies.length === 2)
      ? [finishingNote(who, Math.min(...clean.map(({ shots }) => shots.total)))]
      : []),
    ...(anyForfeit
      ? [
          "Where a strategy has forfeited, intervals without luck allow for as many more forfeits as could be unseen.",
        ]
      : []),
  ];
}

/** What playing every layout means for the figures. */
export function layoutNotes(tallies: readonly Tally[]): string[] {
  const { layouts } = tallies[0].circumstances;
  if (layouts === undefined) return [];
  if (tallies.some(({ lacksLayouts }) => lacksLayouts))
    return [
      `These are only some of the ${plural(layouts, "layout")}, and no fair sample: join all the shards with bataille compare.`,
    ];
  const drawing = tallies.filter(({ isExact }) => !isExact).map(({ name }) => name);
  return [
    `Each of the ${plural(layouts, "layout")} was played once. That is the uniform placement, with equal ships told apart.`,
    ...(drawing.length > 0
      ? [
          `The intervals are for the random numbers that ${drawing.join(" and ")} may draw, and err on the wide side.`,
        ]
      : []),
  ];
}
