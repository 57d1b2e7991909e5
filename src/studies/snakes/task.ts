import { bundled } from "../../batch/bundled.js";
import { type RangeTask, timedChunk } from "../../batch/play-task.js";
import type { Range } from "../../batch/range.js";
import type { Chunk } from "../../batch/runner.js";
import type { Handler } from "../../batch/task.js";
import { type Races, racer } from "../../snakes/race.js";
import { type SnakesRules, Track } from "../../snakes/track.js";

/** What decides every game of a run. Plain JSON. */
export interface SnakesJob {
  readonly rules: SnakesRules;
  readonly players: number;
  readonly seed: string;
}

export interface SnakesChunk extends Chunk, Races {}

const MAX_CHUNK_PAWNS = 32_768;
const MICROSECONDS_PER_TURN = 0.007;

export function snakesTask(job: SnakesJob, meanTurns: number): RangeTask<SnakesJob, SnakesChunk> {
  return {
    module: bundled("snakes"),
    job,
    prepare,
    chunkGames: Math.ceil(MAX_CHUNK_PAWNS / job.players),
    microseconds: job.players * meanTurns * MICROSECONDS_PER_TURN,
  };
}

export async function prepare({ rules, players, seed }: SnakesJob): Promise<Handler<Range, SnakesChunk>> {
  const race = racer(new Track(rules), players, seed);
  return (range) => timedChunk(range, () => race(range.first, range.count));
}
