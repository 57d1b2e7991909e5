import type { Player } from "../../batch/player.js";
import type { Chunk } from "../../batch/runner.js";
import { type Races, racer } from "../../snakes/race.js";
import { type SnakesRules, Track } from "../../snakes/track.js";

/** What decides every game of a run. Plain JSON. */
export interface SnakesJob {
  readonly rules: SnakesRules;
  readonly players: number;
  readonly seed: string;
}

export interface SnakesChunk extends Chunk, Races {}

export const PLAYER_MODULE = import.meta.url;

export async function prepare({ rules, players, seed }: SnakesJob): Promise<Player<SnakesChunk>> {
  const race = racer(new Track(rules), players, seed);
  return ({ first, count }) => {
    const began = performance.now();
    return { first, count, ...race(first, count), seconds: (performance.now() - began) / 1000 };
  };
}
