// The generator of random/stream.ts, xoroshiro64*, for one game and for four games at once.
// Its state is two words, `a` and `b`, which callers keep in locals so that they stay in registers.
import { BATCH, STREAM_A, STREAM_B } from "./batch";

export const MULTIPLIER: u32 = 0x9e3779bb;

/** The three words of each purpose's key, written by the loader. */
export const BOARD_KEY = memory.data(12, 4);
export const SHOOTER_KEY = memory.data(12, 4);

export function nextA(a: u32, b: u32): u32 {
  const mixed = a ^ b;
  return rotl<u32>(a, 26) ^ mixed ^ (mixed << 9);
}

export function nextB(a: u32, b: u32): u32 {
  return rotl<u32>(a ^ b, 13);
}

export function nextFourA(a: v128, b: v128): v128 {
  const mixed = v128.xor(a, b);
  return v128.xor(v128.xor(rotateFour(a, 26), mixed), i32x4.shl(mixed, 9));
}

export function nextFourB(a: v128, b: v128): v128 {
  return rotateFour(v128.xor(a, b), 13);
}

/**
 * Lemire's method. The upper half of this product is a draw below `bound`, unless its lower half is
 * under `rejectedBelow(bound)`.
 */
export function product(a: u32, bound: u32): u32 {
  return ((a * MULTIPLIER) >> 16) * bound;
}

export function rejectedBelow(bound: u32): u32 {
  return 0x10000 % bound;
}

/** Starts a whole batch, however few games are played: an idle lane left at 0 would reject every draw. */
export function startGames(key: usize, first: u32): void {
  for (let game: u32 = 0; game < BATCH; game += 4) {
    const numbers = i32x4.add(i32x4.splat(first + game), i32x4(0, 1, 2, 3));
    const spread = inline.always(scrambleFour(v128.xor(numbers, v128.load32_splat(key))));
    const a = inline.always(scrambleFour(v128.xor(spread, v128.load32_splat(key, 4))));
    const b = inline.always(scrambleFour(v128.xor(spread, v128.load32_splat(key, 8))));
    v128.store(4 * game, a, STREAM_A);
    v128.store(4 * game, v128.or(b, i32x4.splat(1)), STREAM_B);
  }
}

function rotateFour(words: v128, bits: i32): v128 {
  return v128.or(i32x4.shl(words, bits), i32x4.shr_u(words, 32 - bits));
}

function scrambleFour(words: v128): v128 {
  const once = i32x4.mul(v128.xor(words, i32x4.shr_u(words, 16)), i32x4.splat(0x85ebca6b));
  const twice = i32x4.mul(v128.xor(once, i32x4.shr_u(once, 13)), i32x4.splat(0xc2b2ae35));
  return v128.xor(twice, i32x4.shr_u(twice, 16));
}
