import pLimit, { type LimitFunction } from "p-limit";
import type { Task } from "./task.js";
import { Thread } from "./thread.js";

/** Long enough to dwarf the cost of a message, short enough for a smooth bar and a prompt stop. */
export const CHUNK_SECONDS = 0.03;

/** Whether a run of about this cost repays the time that threads take to start and warm up. */
export function worthThreads(workers: number, games: number, microsecondsPerGame: number): boolean {
  // Slow games leave the main thread even when there is one worker, so that Ctrl-C stays prompt.
  return games * microsecondsPerGame > 150_000 && (workers > 1 || microsecondsPerGame > 1000);
}

/** With more workers than this, feeding them and adding up their games is work enough for the main thread. */
const MAX_WORKERS_WITH_MAIN = 4;

/** Lets only so many pieces of work run at once. Each worker has a thread, which starts if it is used. */
export class Workers {
  private readonly threads: readonly Thread[];
  /** `undefined` stands for the main thread. */
  private readonly idle: (Thread | undefined)[];
  private readonly limit: LimitFunction;
  private closed = false;

  /**
   * `quick` promises that each piece of work is one short request. The main thread is then one of a few workers, and
   * does not compete with them for the cores. The others each hold a second request, to go on with while it plays.
   */
  constructor(
    readonly count: number,
    quick = false,
  ) {
    const withMain = quick && count <= MAX_WORKERS_WITH_MAIN;
    this.threads = Array.from({ length: withMain ? count - 1 : count }, () => new Thread());
    this.idle = withMain ? [undefined, ...this.threads, ...this.threads] : [...this.threads];
    this.limit = pLimit(this.idle.length);
  }

  /** Does some work when a worker is free, first come, first served. */
  run<Value>(work: (thread: Thread | undefined) => Value | Promise<Value>): Promise<Value> {
    return this.limit(async () => {
      // The work may block this thread, so signals and timers are heard first.
      await new Promise(setImmediate);
      if (this.closed) throw new Error("the run is over");
      const thread = this.idle.pop();
      try {
        return await work(thread);
      } finally {
        this.idle.push(thread);
      }
    });
  }

  forget(task: Task): void {
    for (const thread of this.threads) thread.forget(task);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.threads.map((thread) => thread.stop()));
  }
}
