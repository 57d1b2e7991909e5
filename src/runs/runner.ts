import { withColumnsIn } from "../base/memory.js";
import type { Controls } from "../base/options.js";
import type { Chunk, Range } from "../base/range.js";
import { wholeMatches } from "../base/range.js";
import { unlessAborted } from "../base/work.js";
import { Pool } from "../hosts/pool.js";
import type { Prepare, Task } from "../hosts/threads.js";
import { CHUNK_SECONDS, type Thread, worthThreads } from "../hosts/threads.js";
import { resolveHosts } from "./options.js";

/** How a range is cut into chunks. */
export interface Pace {
  /** Chunks hold whole matches of so many games, however long that takes. */
  readonly match: number;
  /** How long a chunk should take, and the most games that it may hold. */
  readonly seconds: number;
  readonly mostGames: number;
  /** The games of the first chunk. */
  readonly firstGames: number;
}

/** Plays parts of some ranges somewhere: in this thread, on others, or on other machines. */
export interface Executor<Played extends Chunk> {
  /** How many chunks it plays at once, and how many it wants to have been given. */
  readonly concurrency: number;
  readonly window: number;
  /** `group` is an index into the ranges. */
  paceOf(group: number): Pace;
  play(range: Range, group: number): Promise<Played>;
}

/** Enough to keep every worker busy while the oldest chunk is still out. */
export const CHUNKS_PER_WORKER = 3;
const MAX_GROWTH = 4;
/** A bot that plays many games at once takes nearly as long for a few. */
const MAX_SHRINKING = 8;

/**
 * The one loop that every batch goes through. It cuts ranges into chunks sized by their cost, keeps a bounded number
 * in flight, and yields them in order. A chunk's columns last until the next is asked for. To stop early, stop reading.
 */
export async function* playInOrder<Played extends Chunk>(
  executor: Executor<Played>,
  ranges: readonly Range[],
  signal?: AbortSignal,
): AsyncGenerator<Played> {
  const inFlight: { playing: Promise<Played>; cut: Cut }[] = [];
  const chunks = cutUp(executor, ranges);
  for (;;) {
    signal?.throwIfAborted();
    while (inFlight.length < executor.window) {
      const { value: next } = chunks.next();
      if (!next) break;
      const playing = executor.play(next.range, next.group);
      playing.catch(() => {}); // A failure is reported in its turn, below.
      inFlight.push({ playing, cut: next.cut });
    }
    const oldest = inFlight.shift();
    if (!oldest) return;
    const { playing, cut } = oldest;
    const chunk = await unlessAborted(playing, signal);
    const fitting = Math.floor((chunk.count * cut.pace.seconds) / chunk.seconds);
    cut.size = Math.max(1, Math.min(fitting, MAX_GROWTH * cut.size, cut.pace.mostGames));
    yield chunk;
    chunk.release?.();
  }
}

/** The size that a range's next chunk should have. */
interface Cut {
  readonly pace: Pace;
  size: number;
}

function* cutUp(
  executor: Executor<Chunk>,
  ranges: readonly Range[],
): Generator<{ range: Range; group: number; cut: Cut }, undefined> {
  let left = ranges.reduce((sum, { count }) => sum + count, 0);
  for (const [group, range] of ranges.entries()) {
    if (range.count === 0) continue;
    const pace = executor.paceOf(group);
    const cut = { pace, size: Math.min(pace.firstGames, pace.mostGames) };
    for (let done = 0; done < range.count; ) {
      // The last chunks shrink, so that all workers finish together.
      const share = Math.max(Math.ceil(left / executor.concurrency), Math.ceil(cut.size / MAX_SHRINKING));
      const count = Math.min(wholeMatches(Math.min(cut.size, share), pace.match), range.count - done);
      yield { range: { first: range.first + done, count }, group, cut };
      done += count;
      left -= count;
    }
  }
}

/** A task whose requests are ranges, and which has no strategy in it. */
export interface RangeTask<Job, Columns> extends Task<Job> {
  /** The module's own export, for a run that needs no thread. */
  readonly prepare: Prepare<Job, Range, Columns>;
  /** The most games in a chunk. */
  readonly chunkGames: number;
  /** What a game takes in a chunk's columns. */
  readonly gameBytes: number;
  /** A game's rough cost: only to tell whether the run is worth threads. */
  readonly microseconds: number;
}

/** Plays a task's games, on threads if they are worth it, and yields them in order. */
export async function* playTask<Job, Columns extends Chunk>(
  { module, job, prepare, chunkGames, gameBytes, microseconds }: RangeTask<Job, Columns>,
  { range, workers: concurrency }: { range: Range; workers: number },
  { signal, onProgress }: Controls,
): AsyncGenerator<Columns> {
  const task = { module, job };
  const inline = worthThreads(concurrency, range.count, microseconds) ? undefined : await prepare(job);
  const pool = new Pool(resolveHosts({ workers: concurrency }, []));
  const executor: Executor<Columns> = {
    concurrency,
    window: CHUNKS_PER_WORKER * concurrency,
    paceOf: () => ({ match: 1, seconds: CHUNK_SECONDS, mostGames: chunkGames, firstGames: 1 }),
    async play(part) {
      const { borrow, release } = pool.memory.loan();
      const memory = borrow(part.count * gameBytes);
      const chunk = await pool.workers.run((thread) =>
        inline
          ? withColumnsIn(memory, () => inline(part))
          : (thread as Thread).run<Columns>(task, part, memory),
      );
      return { ...chunk, release };
    },
  };
  try {
    for await (const chunk of playInOrder(executor, [range], signal)) {
      yield chunk;
      onProgress?.(chunk.first + chunk.count - range.first, range.count);
    }
  } finally {
    await pool.close();
  }
}

/** Plays a range, and makes a chunk of what that gives. */
export function timedChunk<Columns>(range: Range, play: () => Columns): Columns & Chunk {
  const began = performance.now();
  return { ...range, ...play(), seconds: (performance.now() - began) / 1000 };
}
