import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { Range } from "../batch/range.js";
import type { NavalChunk } from "../hosts/scores.js";
import { InputError, messageOf } from "../input/errors.js";
import { drawSeed } from "../random/seed.js";
import { chunkGamesFor, type LocalExecutor, type NavalExecutor } from "../runs/local-executor.js";
import type { Plan } from "../runs/plan.js";
import { bestEffort, connect, type Server } from "./connection.js";
import { BEAT_MS, keysOf, liveRuns, NEWS, PREFIX, RUNS, sweep, sweepEveryRun } from "./keys.js";
import { decodeAnswer } from "./messages.js";
import { type Notice, noticeOf } from "./notice.js";
import { Roster } from "./roster.js";

/** A chunk that is out. Each time that it is sent, it gets a new job: BullMQ ignores an id that it has seen. */
interface Pending {
  readonly range: Range;
  job: string;
  /** For how many beats the server has known nothing of the job. */
  missing: number;
  resolve(chunk: NavalChunk): void;
  reject(error: Error): void;
}

/** Once the coordinator is silent for this long, workers drop its run and sweep it. */
const NOTICE_SECONDS = 10;
const MAX_SLOTS = 4096;

/** Has a run played by the workers of a queue. The server holds nothing that cannot be sent again. */
export class QueueExecutor implements NavalExecutor {
  readonly chunkSeconds = 0.25;

  private readonly id = drawSeed(12);
  private readonly keys = keysOf(this.id);
  private readonly pending = new Map<number, Pending>();
  private readonly queue: Queue;
  private readonly roster: Roster;
  private readonly stop = new AbortController();
  private failure: Error | undefined;
  private jobs = 0;

  private constructor(
    private readonly server: Server,
    private readonly notice: Notice,
    readonly chunkGames: number,
    warn: Plan["warn"],
  ) {
    this.roster = new Roster(server.name, warn);
    this.queue = new server.bullmq.Queue(this.id, {
      connection: server.redis,
      prefix: PREFIX,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 10 } },
    });
    this.queue.on("error", () => {}); // The connection itself tells when the server is away.
    for (const task of [this.beat(), this.collect()]) task.catch((error) => this.fail(error));
  }

  static async start(queue: string | true, plan: Plan, local: LocalExecutor): Promise<QueueExecutor> {
    const notice = await noticeOf(plan, local);
    const server = await connect(queue, plan.warn);
    return new QueueExecutor(server, notice, chunkGamesFor(plan, local.entrants.length), plan.warn);
  }

  get slots(): number {
    return Math.min(MAX_SLOTS, Math.max(2, this.roster.slots));
  }

  play(range: Range): Promise<NavalChunk> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      const chunk = { range, job: "", missing: 0, resolve, reject };
      this.pending.set(range.first, chunk);
      this.send(chunk);
    });
  }

  async close(): Promise<void> {
    this.stop.abort();
    if (this.server.redis.status === "ready") await bestEffort(this.withdraw(), 5000);
    await bestEffort(this.queue.close(), 200);
    this.server.disconnect();
  }

  private send(chunk: Pending): void {
    chunk.job = `chunk-${++this.jobs}`;
    chunk.missing = 0;
    this.queue.add("games", chunk.range, { jobId: chunk.job }).catch((error) => this.fail(error));
  }

  /** The first answer for a chunk counts, and any other is dropped, so each game is counted once. */
  private async collect(): Promise<void> {
    const listener = this.server.another();
    while (!this.stop.signal.aborted) {
      const popped = await listener.blpop(this.keys.results, 2).catch((error) => this.fail(error));
      const answer = popped && decodeAnswer(popped[1], this.notice.strategies.length);
      const chunk = answer ? this.pending.get(answer.first) : undefined;
      if (!answer || chunk?.range.count !== answer.count) continue;
      this.pending.delete(answer.first);
      if ("error" in answer) chunk.reject(new InputError(answer.error));
      else chunk.resolve(answer);
    }
  }

  private async beat(): Promise<void> {
    await this.announce();
    await liveRuns(this.server.redis);
    for (;;) {
      await sleep(BEAT_MS, undefined, { signal: this.stop.signal });
      await this.mend().catch((error) => this.fail(error));
    }
  }

  /** Puts back whatever a restart of the server or the death of a worker has lost. */
  private async mend(): Promise<void> {
    const { redis } = this.server;
    const [renewed] = await Promise.all([
      redis.expire(this.keys.notice, NOTICE_SECONDS),
      redis.sadd(RUNS, this.id),
    ]);
    if (!renewed) await this.announce();
    this.roster.update(await redis.hgetall(this.keys.workers));
    const checks = [...this.pending.values()].map(async (chunk) => {
      chunk.missing = (await this.queue.getJobState(chunk.job)) === "unknown" ? chunk.missing + 1 : 0;
      // Missing once, it may just have been finished, with its answer on the way.
      if (chunk.missing > 1 && this.pending.has(chunk.range.first) && !this.stop.signal.aborted)
        this.send(chunk);
    });
    await Promise.all(checks);
  }

  private async announce(): Promise<void> {
    if (this.stop.signal.aborted) return;
    const notice = JSON.stringify(this.notice);
    await this.server.redis
      .multi()
      .set(this.keys.notice, notice, "EX", NOTICE_SECONDS)
      .sadd(RUNS, this.id)
      .publish(NEWS, "")
      .exec();
  }

  /** Waits for the workers to let go before it sweeps, or they would write their keys again. */
  private async withdraw(): Promise<void> {
    const { redis } = this.server;
    await redis.multi().del(this.keys.notice).publish(NEWS, "").exec();
    for (let looks = 0; looks < 100; looks++) {
      if (!(await redis.hkeys(this.keys.workers)).some((id) => this.roster.isAlive(id))) break;
      await sleep(20);
    }
    await sweep(redis, this.id);
    await sweepEveryRun(redis);
  }

  /** A server that is away or still loading will come back. One that refuses a command, say for lack of memory, ends the run. */
  private fail(error: unknown): undefined {
    if (
      this.stop.signal.aborted ||
      /LOADING|NOSCRIPT|Connection is closed|ECONN|EPIPE/.test(messageOf(error))
    )
      return;
    // A refused transaction says only that there were errors, and keeps them aside.
    const cause = (error as { previousErrors?: unknown[] }).previousErrors?.[0] ?? error;
    this.failure ??= new Error(
      `the queue at ${this.server.name} failed (${messageOf(cause)}): mend it, then run again with --resume`,
    );
    for (const chunk of this.pending.values()) chunk.reject(this.failure);
  }
}
