import { factorsOf } from "./spacing.js";

/**
 * How a hunt departs from firing at the likeliest cell. The factors were fitted by self-play on the
 * classic rules; any others would play as correctly, and only need more shots.
 */
export interface HuntWeights {
  /** By `Spacing` pattern. */
  readonly spacing: Float64Array;
  /** For a spot in no smallest cover of the two-cell ship's places. */
  readonly offCover: number;
  /** For the places of the shortest ship. */
  readonly shortest: number;
  /** A shot spoils the spots beside it. This is added to the divisor for one that is as dense as any. */
  readonly perGoodNeighbour: number;
}

/** Gives the weights for the ships not yet hit: whether one of them has two cells, and how many they are. */
export type WeightsFor = (pair: boolean, ships: number) => HuntWeights;

export function huntWeights(fleet: readonly number[]): WeightsFor {
  const even = factorsOf({ side: 1, diagonal: 1, knight: 1, edge: 1 });
  const none: HuntWeights = { spacing: even, offCover: 1, shortest: 1, perGoodNeighbour: 0 };
  // No spacing pattern helps against a one-cell ship.
  if (fleet.includes(1)) return () => none;

  // A two-cell ship is best cornered on one colour of a chessboard, longer ones a knight's move apart.
  const chessboard = factorsOf({ side: 0.6, diagonal: 1.12, knight: 1, edge: 1.2 });
  const knights = factorsOf({ side: 0.84, diagonal: 1.1, knight: 1.1, edge: 1.14 });
  const mild = factorsOf({ side: 0.92, diagonal: 1, knight: 1.02, edge: 1.05 });
  const perGoodNeighbour = 0.18;
  const pairAlone = { spacing: chessboard, offCover: 0.64, shortest: 1, perGoodNeighbour };
  const pairAmongOthers = { spacing: chessboard, offCover: 0.88, shortest: 1, perGoodNeighbour };
  const longAlone = { spacing: mild, offCover: 1, shortest: 1, perGoodNeighbour };
  const longAmongOthers = { spacing: knights, offCover: 1, shortest: 2.2, perGoodNeighbour };
  return (pair, ships) => {
    if (pair) return ships > 1 ? pairAmongOthers : pairAlone;
    return ships > 1 ? longAmongOthers : longAlone;
  };
}
