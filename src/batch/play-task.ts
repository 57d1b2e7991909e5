import type { Range } from "./range.js";
import { type Chunk, type Controls, type Executor, playInOrder } from "./runner.js";
import type { Prepare, Task } from "./task.js";
import type { Thread } from "./thread.js";
import { CHUNK_SECONDS, Workers, worthThreads } from "./workers.js";

/** A task whose requests are ranges, and which has no strategy in it. */
export interface RangeTask<Job, Columns> extends Task<Job> {
  /** The module's own export, for a run that needs no thread. */
  readonly prepare: Prepare<Job, Range, Columns>;
  /** The most games in a chunk. */
  readonly chunkGames: number;
  /** A game's rough cost: only to tell whether the run is worth threads. */
  readonly microseconds: number;
}

/** Plays a task's games, on threads if they are worth it, and yields them in order. */
export async function* playTask<Job, Columns extends Chunk>(
  { module, job, prepare, chunkGames, microseconds }: RangeTask<Job, Columns>,
  { range, workers: concurrency }: { range: Range; workers: number },
  controls: Controls,
): AsyncGenerator<Columns> {
  const task = { module, job };
  const inline = worthThreads(concurrency, range.count, microseconds) ? undefined : await prepare(job);
  const workers = new Workers(concurrency);
  const executor: Executor<Columns> = {
    concurrency,
    chunkSeconds: CHUNK_SECONDS,
    chunkGames,
    play: (part) =>
      workers.run((thread) => (inline ? inline(part) : (thread as Thread).run<Columns>(task, part))),
  };
  try {
    yield* playInOrder(executor, range, controls);
  } finally {
    await workers.close();
  }
}

/** Plays a range, and makes a chunk of what that gives. */
export function timedChunk<Columns>(range: Range, play: () => Columns): Columns & Chunk {
  const began = performance.now();
  return { ...range, ...play(), seconds: (performance.now() - began) / 1000 };
}
