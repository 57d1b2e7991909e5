import type { Chunk, Range } from "../../base/range.js";
import { type Races, racer } from "../../games/snakes/race.js";
import { type SnakesRules, Track } from "../../games/snakes/track.js";
import { bundled, type Handler } from "../../hosts/threads.js";
import { type RangeTask, timedChunk } from "../../runs/runner.js";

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
    gameBytes: Int32Array.BYTES_PER_ELEMENT * (job.players + 1),
    microseconds: job.players * meanTurns * MICROSECONDS_PER_TURN,
  };
}

export async function prepare({ rules, players, seed }: SnakesJob): Promise<Handler<Range, SnakesChunk>> {
  const race = racer(new Track(rules), players, seed);
  return (range) => timedChunk(range, () => race(range.first, range.count));
}
