import type { Executor } from "../../batch/runner.js";
import { CHUNK_SECONDS, type Workers, worthThreads } from "../../batch/workers.js";
import { PLAYER_MODULE, prepare, type SnakesChunk, type SnakesJob } from "./player.js";

const MAX_CHUNK_PAWNS = 131_072;
/** Only to tell whether a run is worth threads. */
const MICROSECONDS_PER_TURN = 0.007;

export async function snakesExecutor(
  job: SnakesJob,
  workers: Workers,
  games: number,
  meanTurns: number,
): Promise<Executor<SnakesChunk>> {
  const threaded = worthThreads(workers.count, games, job.players * meanTurns * MICROSECONDS_PER_TURN);
  const task = { module: PLAYER_MODULE, job };
  const player = threaded ? undefined : await prepare(job);
  return {
    slots: workers.count,
    chunkSeconds: CHUNK_SECONDS,
    chunkGames: Math.ceil(MAX_CHUNK_PAWNS / job.players),
    play: (range) =>
      workers.turn(() => (player ? workers.inline(player, range) : workers.onThread(task, range))),
  };
}
