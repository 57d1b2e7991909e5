import type { Parameters } from "../input/parameters.js";
import type { Layout } from "./board.js";
import type { Cell } from "./grid.js";
import type { Setup } from "./strategy.js";

/** Builds a placer. It may throw to refuse the rules or its parameters. */
export type PlacerStrategy = (setup: Setup) => Placer;

/** Hides one fleet after another. Its `random` is reseeded before each game, and is unrelated to any shooter's. */
export interface Placer {
  /** Forgets the last opponent. It is called before the first game of each match. */
  startMatch?(): void;
  /** Each ship's cells, in the fleet's order. */
  place(): Layout;
  /** After each game: every shot, in order. Only this may outlive a game. */
  review?(shots: readonly Cell[]): void;
}

/** A placer that ships with the toolkit, with what `bataille strategies` says of it. */
export interface BuiltInPlacer {
  readonly name: string;
  readonly definition: string;
  /** Where the idea comes from. */
  readonly source: string;
  readonly parameters?: Parameters;
  /** Rough microseconds a game on the default rules: only to tell whether a run is worth threads. */
  readonly cost: number;
  readonly strategy: PlacerStrategy;
}
