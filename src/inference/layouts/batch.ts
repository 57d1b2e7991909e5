/** Consecutive states of one column of a sweep, and their moves. */
export interface Batch {
  /** The first row on which they can occur. */
  readonly row: number;
  /** The place of the first among the states of its column. */
  readonly first: number;
  /** The moves of its nth state run from `firstMoves[n]` up to `firstMoves[n + 1]`. */
  readonly firstMoves: Int32Array;
  /** For each move, the shape that it lays and the state that it leads to. */
  readonly shapes: Uint8Array;
  readonly targets: Int32Array;
}

/** While states are being found, a target holds its column in this many low bits. */
export const COLUMN_BITS = 7;
export const COLUMN_MASK = (1 << COLUMN_BITS) - 1;
