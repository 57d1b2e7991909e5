// The pipeline. A command builds a schedule and folds its scores. Order, failures, files, resuming, the queue and
// progress are handled here, for all of them.

import { InputError } from "../base/errors.js";
import type { Controls } from "../base/options.js";
import { restOf } from "../base/range.js";
import type { GamesFormat } from "../formats/games-file.js";
import type { Output } from "../formats/output.js";
import type { Series } from "../hosts/host.js";
import type { Pool } from "../hosts/pool.js";
import type { Scores } from "../hosts/scores.js";
import { FaultLimit } from "../naval/fault-limit.js";
import { CONCEDED } from "../naval/referee.js";
import type { ExecutorOptions, Played, Schedule, ScheduleExecutor } from "./executor.js";
import { LocalExecutor, partOfPlayed } from "./executor.js";
import type { RunOptions } from "./options.js";
import { RowWriter } from "./rows.js";
import { playInOrder } from "./runner.js";

/** A chunk's columns are written over once `stopAt` and `fold` have had it: they must copy what they keep. */
export interface ScheduleOptions extends Controls, ExecutorOptions, Pick<RunOptions, "queue" | "keepGoing"> {
  /** Where the rows go, and how they are spelled. With `resume`, its path, the games already there are kept. */
  readonly file?: { readonly output: Output; readonly format: GamesFormat; readonly resume?: string };
  /** Sees each chunk first. To end the run, it returns how many of that chunk's games to keep. */
  readonly stopAt?: (played: Played) => number | undefined;
  /** Gets every game once, each group's in order. `drop` ends a series: its later games are conceded. */
  readonly fold: (played: Played, drop: (series: Series) => void) => void | Promise<void>;
}

/** This thread spells fewer in the time that others take to start and warm up. */
const ROWS_WORTH_THREADS = 3_000_000;
/** Where no thread plays, up to so many start for the rows, with a core left for this one. */
const SPELLING_THREADS = 2;

/** Resolves with the cause for each series that failed. Without `keepGoing`, the first failure rejects. */
export async function playSchedule(
  pool: Pool,
  schedule: Schedule,
  options: ScheduleOptions,
): Promise<Map<Series, string>> {
  const { file, queue, signal, onProgress } = options;
  const local = new LocalExecutor(pool, schedule, options);
  const total = schedule.reduce((sum, { range }) => sum + range.count, 0);
  const rests = schedule.map(({ range }) => range);
  const failures = new Failures(schedule, local.dropped, options.keepGoing);
  const isLong = total * (schedule[0]?.series.length ?? 0) >= ROWS_WORTH_THREADS;
  const threads =
    queue || local.threads.length === 0 ? pool.threads.slice(1, 1 + SPELLING_THREADS) : local.threads;
  const writer = file && new RowWriter(file.output, file.format, isLong ? threads : []);
  let executor: ScheduleExecutor = local;
  let done = 0;

  /** Tells whether the run goes on. */
  async function take(whole: Played, isNew: boolean): Promise<boolean> {
    const ends = failures.find(whole);
    const playable = firstGames(whole, ends.find(({ fatal }) => fatal)?.games);
    const kept = options.stopAt?.(playable);
    const played = firstGames(playable, kept);
    if (isNew) await writer?.add(played);
    await options.fold(played, (series) => local.dropped.add(series));
    rests[played.group] = restOf(rests[played.group], played.count);
    done += played.count;
    if (isNew) onProgress?.(done, total);
    failures.record(ends.filter(({ games }) => games <= played.count));
    return kept === undefined && !failures.leaveNone();
  }

  try {
    if (queue)
      executor = await (await import("./queue/coordinator.js")).QueueExecutor.start(
        queue,
        pool,
        local,
        signal,
      );
    let goesOn = true;
    let keptBytes = 0;
    if (file?.resume !== undefined) {
      const { resume } = await import("./resume.js");
      keptBytes = await resume(file.resume, file.format, local, signal, async (stored) => {
        goesOn &&= await take(stored, false);
      });
      file.output.keep?.(keptBytes);
    }
    await file?.output.write(keptBytes > 0 ? "" : file.format.header);
    for await (const played of goesOn ? playInOrder(executor, [...rests], signal) : []) {
      if (!(await take(played, true))) break;
    }
    return failures.causes;
  } finally {
    local.close();
    if (executor !== local) await executor.close();
    await writer?.close();
  }
}

/** Where in a chunk a series ends, and why. */
interface End {
  readonly series: Series;
  /** How many of the chunk's games it still played. */
  readonly games: number;
  readonly cause: string;
  readonly fatal: boolean;
}

/** Finds the series that cannot go on. It counts in the order of the games, so it owes nothing to the workers. */
class Failures {
  readonly causes = new Map<Series, string>();
  private readonly limits = new Map<Series, FaultLimit>();

  constructor(
    private readonly schedule: Schedule,
    private readonly dropped: Set<Series>,
    private readonly keepGoing: boolean | undefined,
  ) {}

  /** The ends in a chunk, earliest first. The games after each become conceded, whether or not they were played. */
  find({ group, first, scores }: Played): End[] {
    const ends = this.schedule[group].series.flatMap((series, at): End[] => {
      const { results, refusal } = scores[at];
      const end = this.dropped.has(series)
        ? undefined
        : refusal
          ? { games: 0, ...refusal }
          : this.pastLimit(series, first, scores[at]);
      if (end || this.dropped.has(series)) results.fill(CONCEDED, end?.games);
      return end ? [{ series, ...end, fatal: !(this.keepGoing && end.byShooter) }] : [];
    });
    return ends.sort((a, b) => a.games - b.games);
  }

  record(ends: readonly End[]): void {
    for (const { series, cause, fatal } of ends) {
      if (fatal) throw new InputError(cause);
      this.causes.set(series, cause);
      this.dropped.add(series);
    }
  }

  leaveNone(): boolean {
    return (
      this.dropped.size > 0 &&
      this.schedule.every(({ series }) => series.every((one) => this.dropped.has(one)))
    );
  }

  private pastLimit(
    series: Series,
    first: number,
    { results, counted }: Scores,
  ): { games: number; cause: string; byShooter: true } | undefined {
    if (series.games.contest) return undefined;
    const limit = this.limits.get(series) ?? new FaultLimit();
    this.limits.set(series, limit);
    if (counted?.allWon) {
      limit.pass(results.length);
      return undefined;
    }
    const games = limit.addAll(results);
    if (games === undefined) return undefined;
    return { games, cause: limit.cause(series.shooter.label, first + games - 1), byShooter: true };
  }
}

function firstGames(played: Played, count: number | undefined): Played {
  return count === undefined ? played : partOfPlayed(played, { first: played.first, count });
}
