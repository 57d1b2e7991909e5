import { type Range, wholeMatches } from "./range.js";

/** The results of a range of games. Each game adds its own columns. */
export interface Chunk extends Range {
  /** The time that playing took, waiting aside. It sizes the next chunks. */
  readonly seconds: number;
}

/** Plays ranges of games somewhere: in this thread, on others, or on other machines. */
export interface Executor<Played extends Chunk> {
  /** How many chunks it can play at once. */
  readonly concurrency: number;
  /** How long a chunk should take, and the most games that it may hold. */
  readonly chunkSeconds: number;
  readonly chunkGames: number;
  /** The games of the first chunk, where more than one are known to fit. */
  readonly firstChunkGames?: number;
  /** Chunks hold whole matches of so many games, however long that takes. */
  readonly match?: number;
  play(range: Range): Promise<Played>;
}

export interface Controls {
  /** Stops the run, which then rejects with the signal's reason. Files keep whole games. */
  signal?: AbortSignal;
  /** Called as games finish, in order. */
  onProgress?: (done: number, total: number) => void;
}

/** Enough to keep every worker busy while the oldest chunk is still out. */
const CHUNKS_PER_WORKER = 3;
const MAX_GROWTH = 4;
/** A bot that plays many games at once takes nearly as long for a few. */
const MAX_SHRINKING = 8;

/**
 * The one loop that every batch goes through. It cuts a range into chunks sized by their cost, keeps
 * a bounded number in flight, and yields them in order. To stop early, stop reading.
 */
export async function* playInOrder<Played extends Chunk>(
  executor: Executor<Played>,
  range: Range,
  { signal, onProgress }: Controls = {},
): AsyncGenerator<Played> {
  const end = range.first + range.count;
  const inFlight: Promise<Played>[] = [];
  let next = range.first;
  let size = Math.min(executor.firstChunkGames ?? 1, executor.chunkGames);

  while (next < end || inFlight.length > 0) {
    signal?.throwIfAborted();
    while (next < end && inFlight.length < CHUNKS_PER_WORKER * executor.concurrency) {
      // The last chunks shrink, so that all workers finish together.
      const share = Math.max(Math.ceil((end - next) / executor.concurrency), Math.ceil(size / MAX_SHRINKING));
      const count = Math.min(wholeMatches(Math.min(size, share), executor.match ?? 1), end - next);
      const playing = executor.play({ first: next, count });
      playing.catch(() => {}); // A failure is reported in its turn, below.
      inFlight.push(playing);
      next += count;
    }
    const chunk = await unlessAborted(inFlight.shift() as Promise<Played>, signal);
    const fitting = Math.floor((chunk.count * executor.chunkSeconds) / chunk.seconds);
    size = Math.max(1, Math.min(fitting, MAX_GROWTH * size, executor.chunkGames));
    yield chunk;
    onProgress?.(chunk.first + chunk.count - range.first, range.count);
  }
}

/** Settles as `work` does, or rejects as soon as the signal aborts. */
export function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  if (signal === undefined) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
