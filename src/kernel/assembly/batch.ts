// The kernel plays a batch of games at a time. These columns hold one entry for each of them.

export const BATCH: u32 = 64;

/** 16 bytes: the bitboard of the fleet. */
export const FLEETS = memory.data(16 * BATCH, 16);
/** 4 bytes: the draws that laying the fleet took. */
export const ATTEMPTS = memory.data(4 * BATCH, 16);
/** 2 bytes: the shots that sank it. */
export const SHOTS = memory.data(2 * BATCH, 16);
/** 4 bytes each: the state of the stream in use, first the board's and then the shooter's. */
export const STREAM_A = memory.data(4 * BATCH, 16);
export const STREAM_B = memory.data(4 * BATCH, 16);

/** Some of the batch's games, a bit each. */
export type Games = u64;

/** The first `count` games, from 1 to `BATCH`. */
export function allOf(count: u32): Games {
  return u64.MAX_VALUE >> (BATCH - count);
}

export function firstOf(games: Games): u32 {
  return <u32>ctz(games);
}

export function withoutFirst(games: Games): Games {
  return games & (games - 1);
}
