// Plays a schedule on this machine, and decides where and in what sizes.

import { isInputError, messageOf } from "../base/errors.js";
import type { MemoryLoan } from "../base/memory.js";
import type { Chunk, Range } from "../base/range.js";
import { MAX_GAMES, wholeMatches } from "../base/range.js";
import type { Entrant } from "../hosts/entrant.js";
import { builtInOf, needsProcess } from "../hosts/entrant.js";
import type { Job, Series } from "../hosts/host.js";
import { entrantsOf, jobOf, StartFault } from "../hosts/host.js";
import { usesKernel } from "../hosts/inline.js";
import type { MatchupOptions } from "../hosts/matchup.js";
import { Matchup } from "../hosts/matchup.js";
import type { Pool } from "../hosts/pool.js";
import type { Scores } from "../hosts/scores.js";
import { secondsOf, sliceScores, unplayedScores } from "../hosts/scores.js";
import { CHUNK_SECONDS, type Thread, Workers, worthThreads } from "../hosts/threads.js";
import { CONCEDED } from "../naval/referee.js";
import type { Executor, Pace } from "./runner.js";
import { CHUNKS_PER_WORKER } from "./runner.js";

/** Series that are played on the same games, and recorded together: a run's strategies, or both sides of a duel. */
export interface Group {
  readonly series: readonly Series[];
  readonly range: Range;
  /** For a group that is not played at all: the code of each series' results. */
  readonly unplayed?: readonly number[];
}

export type Schedule = readonly Group[];

/** Some games of one group, with each series' scores. */
export interface Played extends Chunk {
  readonly group: number;
  readonly scores: readonly Scores[];
}

export interface ScheduleExecutor extends Executor<Played> {
  /** Those that have failed, whose games are no longer played. */
  readonly dropped: Set<Series>;
  close(): Promise<void> | void;
}

export interface ExecutorOptions extends Pick<MatchupOptions, "tried" | "trial"> {
  /** Keeps even a short schedule of built-ins off this thread. */
  readonly alwaysThreads?: boolean;
}

/** Fewer games do not repay a game loop of each shooter's own. Those copies are never freed, so few series get them. */
const OWN_LOOP = { games: 20_000, series: 200 };
/** About what a thread costs to start and warm up. */
const THREAD_MICROSECONDS = 75_000;
const LUCK_MICROSECONDS = 20;
/** With more workers than this, feeding them and adding up their games is work enough for the main thread. */
const MAX_WORKERS_WITH_MAIN = 4;

const MAX_CHUNK_ROWS = 262_144;
/** Shots are held until their luck is measured. So few are collected young, and do not swell the heap. */
const MAX_LUCK_CELLS = 50_000;
/** Some twenty milliseconds of the kernel. */
const MAX_CHUNK_GAMES = 65_536;
/** Its threads take chunks ahead, so to end together they need many each. */
const KERNEL_CHUNKS = { each: 16, fewestGames: 16_384 };
/** Bounds the shots that a chunk holds when games are recorded, as they are to measure their luck. */
const MAX_RECORDED_CELLS = 100_000;
/**
 * With more modules and bots than may be alive at once, processes are restarted. Long chunks repay that, and many
 * chunks in hand let the pool order them well. Their time bounds what an interruption loses.
 */
const CROWDED = { secondsEach: 2, rows: 12_000_000, window: 500, windowSeconds: 30 };
/** A bot that plays many games at once needs a chunk that holds many, however slow one game alone is. */
const BATCHED = { seconds: 0.25, matchesAlone: 4 };

export class LocalExecutor implements ScheduleExecutor {
  readonly dropped = new Set<Series>();
  readonly concurrency: number;
  /** Threads that its built-ins keep running, if any. */
  readonly threads: readonly Thread[];
  private readonly crowded: boolean;
  private readonly matchups = new Map<Series, Matchup>();
  private readonly options: MatchupOptions;
  /** For a schedule that is all on the kernel. */
  private readonly kernelWorkers: Workers<Entrant> | undefined;
  private readonly few: boolean;
  private lastSeconds = CROWDED.secondsEach;

  constructor(
    private readonly pool: Pool,
    readonly schedule: Schedule,
    { tried, trial, alwaysThreads }: ExecutorOptions = {},
  ) {
    const series = schedule.flatMap((group) => group.series);
    const { workers, maxBots } = pool.settings;
    this.crowded = new Set(series.flatMap(entrantsOf).filter(needsProcess)).size > maxBots;
    this.few = series.length <= OWN_LOOP.series;
    this.options = { tried, trial, threaded: alwaysThreads || repaysThreads(schedule, workers) };
    const onKernel =
      !alwaysThreads && series.every(({ games, shooter }) => usesKernel(jobOf(games, shooter, "shooter")));
    // Only the kernel's cost is known well enough to start no more threads than it repays.
    const repaid = Math.ceil(microsecondsOf(schedule) / THREAD_MICROSECONDS);
    this.concurrency = this.crowded ? 1 : onKernel ? Math.max(1, Math.min(workers, repaid)) : workers;
    // The main thread is one of a few workers. The others each hold three requests, to go on with while it plays and writes.
    const withMain = onKernel && this.concurrency <= MAX_WORKERS_WITH_MAIN;
    const threads = this.options.threaded ? pool.threads.slice(0, this.concurrency - Number(withMain)) : [];
    this.threads = threads;
    if (onKernel)
      this.kernelWorkers = new Workers(withMain ? [undefined, ...threads, ...threads, ...threads] : threads);
  }

  get window(): number {
    if (!this.crowded || this.schedule.length === 1) return CHUNKS_PER_WORKER * this.concurrency;
    const { workers } = this.pool.settings;
    return Math.max(workers, Math.min(CROWDED.window, (workers * CROWDED.windowSeconds) / this.lastSeconds));
  }

  paceOf(group: number): Pace {
    const { series, range } = this.schedule[group];
    const { match, rules } = series[0].games;
    const costs = series.map(({ shooter }) => this.pool.costs.get(shooter.source));
    const forBatches = costs.map((cost) =>
      cost?.secondsAlone === undefined
        ? 0
        : Math.max(BATCHED.seconds, BATCHED.matchesAlone * match * cost.secondsAlone),
    );
    const usual = this.crowded
      ? CROWDED.secondsEach * series.length
      : Math.min(1, CHUNK_SECONDS * series.length);
    const seconds = Math.max(usual, ...forBatches);
    // The kernel's first games are cold, and would only mislead.
    const secondsPerGame = this.kernelWorkers
      ? microsecondsOf([{ series, range: { first: 0, count: 1 } }]) / 1e6
      : costs.reduce((sum, cost) => sum + (cost?.secondsPerGame ?? 0), 0);
    // A guess from other parameters or rules is worth its risk only where each chunk restarts processes.
    const known =
      this.crowded ||
      this.kernelWorkers ||
      costs.every((cost, at) => cost?.entrant === series[at].shooter && cost.rules === rules);
    const rows = this.crowded && this.schedule.length === 1 ? CROWDED.rows : MAX_CHUNK_ROWS;
    const kernelGames = Math.max(
      KERNEL_CHUNKS.fewestGames,
      Math.ceil(range.count / (KERNEL_CHUNKS.each * this.concurrency)),
    );
    return {
      match,
      seconds,
      mostGames: Math.min(
        mostGamesOf(this.schedule[group], rows),
        this.kernelWorkers ? kernelGames : MAX_GAMES,
      ),
      firstGames: known && secondsPerGame > 0 ? Math.ceil(seconds / secondsPerGame) : 1,
    };
  }

  async play(
    range: Range,
    group: number,
    skipped: (series: Series) => boolean = (one) => this.dropped.has(one),
  ): Promise<Played> {
    const { series, unplayed, range: whole } = this.schedule[group];
    const memory = this.pool.memory.loan();
    const scores = await Promise.all(
      series.map((one, at) =>
        unplayed || skipped(one)
          ? unplayedScores(range.count, unplayed?.[at] ?? CONCEDED, one.games.record)
          : this.playSeries(one, range, this.few && whole.count >= OWN_LOOP.games, memory),
      ),
    );
    const seconds = scores.reduce((sum, one) => sum + secondsOf(one), 0);
    this.lastSeconds += (seconds - this.lastSeconds) / 4;
    if (range.first + range.count === whole.first + whole.count && this.schedule.length > 1)
      this.closeMatchups(series);
    return { ...range, group, scores, seconds, release: memory.release };
  }

  /** Its players' processes stay in the pool. */
  close(): void {
    this.kernelWorkers?.close();
    this.closeMatchups([...this.matchups.keys()]);
  }

  private closeMatchups(series: readonly Series[]): void {
    for (const one of series) {
      this.matchups.get(one)?.close();
      this.matchups.delete(one);
    }
  }

  private async playSeries(series: Series, range: Range, long: boolean, memory: MemoryLoan): Promise<Scores> {
    const matchup = this.matchups.get(series) ?? new Matchup(this.pool, series, { ...this.options, long });
    this.matchups.set(series, matchup);
    try {
      const isNeedless = (): boolean => this.dropped.has(series);
      return await matchup.play(range, { kernelWorkers: this.kernelWorkers, isNeedless, memory });
    } catch (error) {
      if (!isInputError(error)) throw error;
      const refusal = { cause: messageOf(error), byShooter: error instanceof StartFault };
      return { ...unplayedScores(range.count, CONCEDED, series.games.record), refusal };
    }
  }
}

/** The most games in one of a group's chunks. */
export function mostGamesOf({ series }: Group, rows = MAX_CHUNK_ROWS): number {
  const { rules, record, match } = series[0].games;
  const cells = rules.width * rules.height;
  const recordedRows = (record === "heat" ? MAX_RECORDED_CELLS / cells : MAX_RECORDED_CELLS) / cells;
  const placed = series.some(({ games }) => games.placer);
  const plainRows = rows > MAX_CHUNK_ROWS ? rows : Math.min(rows, series.length * MAX_CHUNK_GAMES);
  const recorded = record || series.some(({ games }) => games.luck);
  const fitting = recorded ? recordedRows : placed ? (10 * MAX_RECORDED_CELLS) / cells : plainRows;
  const measured = series.some(({ games }) => games.luck) ? MAX_LUCK_CELLS / cells : fitting;
  return wholeMatches(Math.min(measured, fitting / series.length), match);
}

/** Whether the built-ins of a schedule should play on threads. */
export function repaysThreads(schedule: Schedule, workers: number): boolean {
  const matches = schedule.reduce((sum, { range, series }) => sum + range.count / series[0].games.match, 0);
  return worthThreads(workers, matches, microsecondsOf(schedule) / matches);
}

/** About how long its built-ins and its dealing take. A user's strategy counts for nothing. */
function microsecondsOf(schedule: Schedule): number {
  const playing = (job: Job): number =>
    ((usesKernel(job) ? 0.3 : 1) *
      (builtInOf(job.entrant, job.role)?.cost ?? 0) *
      job.rules.width *
      job.rules.height) /
    100;
  const perGame = ({ shooter, games }: Series): number =>
    playing(jobOf(games, shooter, "shooter")) +
    (games.luck ? LUCK_MICROSECONDS : 0) +
    (games.placer ? playing(jobOf(games, games.placer, "placer")) : (games.attempts ?? 0) / 200);
  return schedule.reduce(
    (sum, { series, range }) => sum + range.count * series.reduce((each, one) => each + perGame(one), 0),
    0,
  );
}

export function partOfPlayed(played: Played, range: Range): Played {
  return {
    ...played,
    ...range,
    scores: played.scores.map((scores) => sliceScores(scores, played.first, range)),
  };
}
