import { hostname } from "node:os";
import type { Worker } from "bullmq";
import { messageOf } from "../../base/errors.js";
import { drawSeed } from "../../base/random.js";
import { resolveRange } from "../../base/range.js";
import { plural } from "../../base/values.js";
import { unlessAborted } from "../../base/work.js";
import { Pool } from "../../hosts/pool.js";
import { withCounts } from "../../hosts/scores.js";
import { LocalExecutor } from "../executor.js";
import { resolveHosts } from "../options.js";
import { checkOpenings, type RunDescription, scheduleOf, type WorkerOptions } from "./description.js";
import type { Order } from "./messages.js";
import { encodeReply, mostOrdered, type WorkerStatus } from "./messages.js";
import {
  bestEffort,
  connect,
  deleteIfEnded,
  HEARTBEAT_MS,
  isLostJob,
  keysOf,
  liveRuns,
  PREFIX,
  RUNS_CHANGED,
  type Server,
} from "./server.js";

/**
 * Takes games from every run on a queue, until the signal aborts or the server refuses a command. The
 * process then ends.
 */
export async function work(
  queue: string | true,
  options: WorkerOptions,
  signal: AbortSignal,
): Promise<never> {
  const { workers } = resolveHosts(options, options.own);
  const server = await connect(queue, options.warn, signal);
  const stop = AbortSignal.any([signal, server.failed]);
  const joined = new Map<string, JoinedRun>();
  let changed = false;
  let wake = (): void => {};

  async function followRuns(): Promise<void> {
    const live = await liveRuns(server.redis);
    if (stop.aborted) return;
    for (const id of live) if (!joined.has(id)) joined.set(id, new JoinedRun(server, id, options));
    for (const [id, run] of joined) {
      if (!live.includes(id)) joined.delete(id);
      await (live.includes(id) ? run.sendStatus() : run.leave());
    }
  }

  try {
    server.bullmq(); // Now, so that no run waits for it.
    const listener = server.another().on("message", () => {
      changed = true;
      wake();
    });
    await unlessAborted(listener.subscribe(RUNS_CHANGED).catch(server.onError), stop);
    options.log(`waiting for games from ${server.name}, with ${plural(workers, "thread")}`);
    for (;;) {
      changed = false;
      await unlessAborted(followRuns().catch(server.onError), stop);
      const pause = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const timer = setTimeout(wake, changed ? 0 : HEARTBEAT_MS);
      await unlessAborted(pause, stop).finally(() => clearTimeout(timer));
    }
  } finally {
    await Promise.all([...joined.values()].map((run) => run.leave()));
    server.disconnect();
    // If the server stopped answering, BullMQ never closes its own connection and timers.
    setTimeout(() => process.exit(), 200).unref();
  }
}

/** BullMQ's defaults take up to a minute to detect a dead worker, and fail a job at its second stall. */
const RECOVERY = {
  lockDuration: 5000,
  lockRenewTime: 1000,
  stalledInterval: 1000,
  maxStalledCount: 2 ** 30,
  drainDelay: 1,
  runRetryDelay: 500,
};

/** One worker's part in one run. */
class JoinedRun {
  private readonly id = drawSeed(12);
  private status: WorkerStatus = { name: `${hostname()}:${process.pid}`, beat: 0, concurrency: 0 };
  private pool: Pool | undefined;
  private worker: Worker | undefined;
  private left = false;
  private games = 0;

  constructor(
    private readonly server: Server,
    private readonly run: string,
    private readonly options: WorkerOptions,
  ) {
    this.start().catch((error) => this.turnAway(error));
  }

  async sendStatus(change: Partial<WorkerStatus> = {}): Promise<void> {
    this.status = { ...this.status, ...change, beat: this.status.beat + 1 };
    if (!this.left)
      await this.server.redis.hset(keysOf(this.run).workers, this.id, JSON.stringify(this.status));
  }

  /** Returns unfinished chunks to the queue, and deletes the run's keys if it has ended. */
  async leave(): Promise<void> {
    const { redis } = this.server;
    this.left = true;
    await this.stopPlaying();
    await bestEffort(
      redis.hdel(keysOf(this.run).workers, this.id).then(() => deleteIfEnded(redis, this.run)),
      1000,
    );
    if (this.status.refusal === undefined)
      this.options.log(`left run ${this.run} after ${plural(this.games, "game")}`);
  }

  private async start(): Promise<void> {
    const { redis } = this.server;
    const text = await redis.get(keysOf(this.run).description).catch(this.server.onError);
    if (this.left || this.server.failed.aborted) return;
    const description: RunDescription = JSON.parse(text ?? "");
    const { schedule, settings } = await scheduleOf(description, this.options);
    if (this.left) return;
    this.pool = new Pool(settings);
    // Never on this thread: a handler that blocks it loses its lock, and its chunk is played twice.
    const executor = new LocalExecutor(this.pool, schedule, {
      alwaysThreads: true,
      tried: schedule[0].series[0].games.contest,
    });
    if (description.entrants.every(({ builtIn }) => builtIn))
      for (const thread of this.pool.threads) thread.wake();
    await checkOpenings(description.openings, executor);
    if (this.left) return;

    // One more than it plays at once, so that none waits for the server.
    const options = { connection: redis, prefix: PREFIX, concurrency: settings.workers + 1, ...RECOVERY };
    const worker = new (this.server.bullmq().Worker)(
      this.run,
      ({ data }) => this.play(executor, data),
      options,
    );
    this.worker = worker.on("error", (error) => {
      if (this.worker !== worker || isLostJob(error)) return;
      this.server.onError(error);
      // BullMQ tries a refused command again with no delay, which can starve timers and signal handlers.
      if (this.server.failed.aborted) void worker.close(true);
    });
    this.options.log(
      `joined run ${this.run}: ${[...new Set(schedule.flatMap(({ series }) => series.map(({ shooter }) => shooter.label)))].join(", ")}`,
    );
    await this.sendStatus({ concurrency: settings.workers }).catch(this.server.onError);
  }

  /** A job that throws is removed, and the coordinator sends it again. */
  private async play(executor: LocalExecutor, { first, count, group, skipped }: Order): Promise<void> {
    const { series } = executor.schedule[group];
    const range = resolveRange({ firstGame: first, games: count }, series[0].games.match);
    if (range.count > mostOrdered(executor.schedule[group])) throw new RangeError("the chunk is too large");
    const reply = await executor
      .play(range, group, (one) => skipped.includes(series.indexOf(one)))
      .catch((error) => {
        void this.turnAway(error);
        throw error;
      });
    // What was playing when the threads and processes were ended has forfeits that are no strategy's fault.
    if (this.pool === undefined) throw new Error("the worker has left");
    const message = encodeReply({ ...reply, scores: reply.scores.map(withCounts) });
    reply.release?.();
    await this.server.redis.rpush(keysOf(this.run).results, message).catch(this.server.onError);
    this.games += range.count;
  }

  private async turnAway(error: unknown): Promise<void> {
    if (this.left || this.status.refusal !== undefined) return;
    this.options.warn(`this worker is turned away from run ${this.run}: ${messageOf(error)}`);
    await Promise.all([
      bestEffort(this.sendStatus({ concurrency: 0, refusal: messageOf(error) })),
      this.stopPlaying(),
    ]);
  }

  private async stopPlaying(): Promise<void> {
    const { pool, worker } = this;
    this.pool = undefined;
    this.worker = undefined;
    const closing = worker && bestEffort(worker.close(this.server.redis.status !== "ready"), 2000);
    await Promise.all([closing, pool?.close()]);
  }
}
