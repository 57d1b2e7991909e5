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

/** Lets only so many pieces of work run at once. Each worker has a thread, which starts if it is used. */
export class Workers {
  private readonly threads: readonly Thread[];
  private readonly idle: Thread[];
  private readonly limit: LimitFunction;
  private closed = false;

  constructor(readonly count: number) {
    this.threads = Array.from({ length: count }, () => new Thread());
    this.idle = [...this.threads];
    this.limit = pLimit(count);
  }

  /** Does some work when a worker is free, first come, first served. */
  run<Value>(work: (thread: Thread) => Value | Promise<Value>): Promise<Value> {
    return this.limit(async () => {
      // The work may block this thread, so signals and timers are heard first.
      await new Promise(setImmediate);
      if (this.closed) throw new Error("the run is over");
      const thread = this.idle.pop() as Thread;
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
