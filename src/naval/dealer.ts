import { Stream } from "../random/stream.js";
import type { Board, Layout } from "./board.js";
import { type Placement, placementLoop } from "./placement.js";

/** Where a run's boards come from: a random placement, or given layouts in rotation. */
export type BoardSource = Placement | readonly Layout[];

/** Lays the fleet of a numbered game, and returns the attempts that took: 0 for a given layout. */
export type Dealer = (game: number) => number;

export function boardStream(seed: string): Stream {
  return new Stream(seed, "board");
}

export function createDealer(
  board: Board,
  source: BoardSource,
  seed: string,
  loopFor = placementLoop,
): Dealer {
  if (typeof source !== "string") {
    return (game) => {
      board.load(source[game % source.length]);
      return 0;
    };
  }
  const stream = boardStream(seed);
  const place = loopFor(board, source, stream);
  return (game) => {
    stream.startGame(game);
    return place();
  };
}
