// The pool of strategies/cell-pool.ts: cells drawn at random, without replacement.
//
// The order in which a game's cells come out depends on no answer, and the bounds of its draws are
// known ahead (100, 99, 98…). So SIMD makes the draws of eight games at once.
import { BATCH, STREAM_A, STREAM_B } from "./batch";
import { MAX_CELLS } from "./bitboard";
import { cells, width } from "./grid";
import { MULTIPLIER, nextFourA, nextFourB, rejectedBelow } from "./stream";

export const LANES: u32 = 8;

/** A row for each draw, with the byte that it took for each game. */
export const ORDERS = memory.data(MAX_CELLS * BATCH, 64);

export const POOL_BYTES: u32 = 128;
/** A pool for each lane, with a byte for each cell. The caller fills them. */
export const POOLS = memory.data(LANES * POOL_BYTES, 64);
/** The cells that a pool starts with. */
export const HUNTED = memory.data(POOL_BYTES, 16);
export let poolSize: u32 = 0;

/** For each bound, four copies of its rejection limit. */
const LIMITS = memory.data(16 * (MAX_CELLS + 1), 16);

// Constant vectors are loaded, since V8 would build a literal again at each turn of a loop.
const MULTIPLIERS = memory.data<u32>([MULTIPLIER, MULTIPLIER, MULTIPLIER, MULTIPLIER], 16);
/** Where each lane's pool starts. */
const POOL_OFFSETS = memory.data<u32>([0, 128, 256, 384, 512, 640, 768, 896], 16);
const ONES = memory.data<u32>([1, 1, 1, 1], 16);

/** A pool holds the cells whose row plus column is a multiple of `spacing`. */
export function setPool(spacing: u32): void {
  poolSize = 0;
  for (let cell: u32 = 0; cell < cells; cell++) {
    if ((cell / width + (cell % width)) % spacing !== 0) continue;
    store<u8>(poolSize++, cell, HUNTED);
    v128.store(16 * poolSize, i32x4.splat(rejectedBelow(poolSize)), LIMITS);
  }
}

/** Empties `POOLS` with the draws of eight games from `game`, into their columns of `ORDERS`. */
export function drawOrders(game: u32): void {
  const multiplier = v128.load(MULTIPLIERS);
  const one = v128.load(ONES);
  let lowA = v128.load(4 * game, STREAM_A);
  let lowB = v128.load(4 * game, STREAM_B);
  let highA = v128.load(4 * game, STREAM_A + 16);
  let highB = v128.load(4 * game, STREAM_B + 16);
  let left = poolSize;
  let bound = i32x4.splat(left);
  let order = game;
  do {
    const limit = v128.load(16 * left, LIMITS);
    const low = i32x4.mul(i32x4.shr_u(i32x4.mul(lowA, multiplier), 16), bound);
    const high = i32x4.mul(i32x4.shr_u(i32x4.mul(highA, multiplier), 16), bound);
    const nextLowA = inline.always(nextFourA(lowA, lowB));
    const nextLowB = inline.always(nextFourB(lowA, lowB));
    const nextHighA = inline.always(nextFourA(highA, highB));
    const nextHighB = inline.always(nextFourB(highA, highB));
    if (v128.any_true(i16x8.sub_sat_u(limit, i16x8.min_u(low, high)))) {
      // Only the games whose draw is rejected move on, and all eight try this bound again.
      const lowAccepted = accepted(low, limit);
      const highAccepted = accepted(high, limit);
      lowA = v128.bitselect(lowA, nextLowA, lowAccepted);
      lowB = v128.bitselect(lowB, nextLowB, lowAccepted);
      highA = v128.bitselect(highA, nextHighA, highAccepted);
      highB = v128.bitselect(highB, nextHighB, highAccepted);
      continue;
    }
    lowA = nextLowA;
    lowB = nextLowB;
    highA = nextHighA;
    highB = nextHighB;
    bound = i32x4.sub(bound, one);
    left--;
    const lowDrawn = i32x4.add(i32x4.shr_u(low, 16), v128.load(POOL_OFFSETS));
    const highDrawn = i32x4.add(i32x4.shr_u(high, 16), v128.load(POOL_OFFSETS, 16));
    store<u32>(order, inline.always(takeFour(lowDrawn, left)), ORDERS);
    store<u32>(order, inline.always(takeFour(highDrawn, left + 4 * POOL_BYTES)), ORDERS + 4);
    order += BATCH;
  } while (left > 0);
}

/** All ones in the lanes whose product has a lower half of at least `limit`. */
function accepted(products: v128, limit: v128): v128 {
  return i32x4.eq(i16x8.sub_sat_u(limit, products), i32x4.splat(0));
}

/** Takes a byte from each of four pools, at the offsets in `drawn`. `last` is that of the first pool's last byte. */
function takeFour(drawn: v128, last: u32): u32 {
  const first = take(i32x4.extract_lane(drawn, 0), load<u8>(last, POOLS));
  const second = take(i32x4.extract_lane(drawn, 1), load<u8>(last, POOLS + POOL_BYTES));
  const third = take(i32x4.extract_lane(drawn, 2), load<u8>(last, POOLS + 2 * POOL_BYTES));
  const fourth = take(i32x4.extract_lane(drawn, 3), load<u8>(last, POOLS + 3 * POOL_BYTES));
  return first | (second << 8) | (third << 16) | (fourth << 24);
}

/** The pool's last byte fills the gap. */
function take(drawn: u32, filler: u32): u32 {
  const taken = <u32>load<u8>(drawn, POOLS);
  store<u8>(drawn, filler, POOLS);
  return taken;
}
