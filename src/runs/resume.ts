import type { Range } from "../batch/range.js";
import { unlessAborted } from "../batch/runner.js";
import { type StoredGames, storedGames } from "../formats/results-prefix.js";
import type { ResultsWriter } from "../formats/results-writer.js";
import type { NavalChunk } from "../hosts/scores.js";
import { formatCount } from "../input/count.js";
import { InputError } from "../input/errors.js";
import { RESULTS } from "../naval/result.js";
import type { LocalExecutor } from "./local-executor.js";

/** Games are played again at each end of the file, until this many are done or this time is spent. */
const SPOT_CHECK = { games: 255, seconds: 2 };
const TIMEOUT = RESULTS.indexOf("timeout");

/**
 * Yields the games that a file already holds, as if they had just been played. Then it checks that the
 * strategies still play as they did, and returns the length of the file's whole games.
 */
export async function* resumedChunks(
  path: string,
  writer: ResultsWriter,
  range: Range,
  executor: LocalExecutor,
  signal: AbortSignal | undefined,
): AsyncGenerator<NavalChunk, number> {
  let oldest: StoredGames | undefined;
  let newest: StoredGames | undefined;
  for await (const stored of storedGames(path, writer, range.first)) {
    signal?.throwIfAborted();
    if (stored.first + stored.count > range.first + range.count) {
      throw new InputError(
        `cannot resume ${path}: it has more than this run's ${formatCount(range.count)} games; raise -n`,
      );
    }
    if (oldest === undefined) await spotCheck(path, stored, "start", executor, signal);
    oldest ??= stored;
    newest = stored;
    const strategies = stored.strategies.map((columns) => ({
      ...columns,
      moves: 0,
      seconds: 0,
      failures: [],
      records: [],
    }));
    yield { first: stored.first, count: stored.count, seconds: 0, strategies };
  }
  if (newest && newest.first + newest.count - range.first > 1)
    await spotCheck(path, newest, "end", executor, signal);
  return newest?.end ?? 0;
}

async function spotCheck(
  path: string,
  stored: StoredGames,
  from: "start" | "end",
  executor: LocalExecutor,
  signal: AbortSignal | undefined,
): Promise<void> {
  const games = Math.min(stored.count, SPOT_CHECK.games);
  for (let done = 0, seconds = 0; done < games && seconds < SPOT_CHECK.seconds; ) {
    const count = Math.min(done + 1, games - done);
    const offset = from === "start" ? done : stored.count - done - count;
    const chunk = await unlessAborted(executor.play({ first: stored.first + offset, count }), signal);
    for (const [strategy, now] of chunk.strategies.entries()) {
      const then = stored.strategies[strategy];
      // A timeout depends on the machine's load, and so proves nothing.
      const at = now.shots.findIndex(
        (shots, at) =>
          shots !== then.shots[offset + at] &&
          now.results[at] !== TIMEOUT &&
          then.results[offset + at] !== TIMEOUT,
      );
      if (at < 0) continue;
      throw new InputError(
        `cannot resume ${path}: ${executor.entrants[strategy].label} has changed, or is not seeded (game ${chunk.first + at} took ` +
          `${then.shots[offset + at]} shots, and now takes ${now.shots[at]}); restore it, or use another --output`,
      );
    }
    done += count;
    seconds += chunk.seconds;
  }
}
