// strategies/random.ts. It never asks where a shot fell, so its pool holds each cell's answer.
import { FLEETS, SHOTS } from "./batch";
import { bytesOf } from "./bitboard";
import { fleetCells } from "./fleet";
import { drawOrders, GROUP, LANES, ORDERS, POOL_BYTES, POOLS, poolSize } from "./pool";

/** Plays a group: so many games of the batch, from `first`. */
export function playRandom(first: u32, games: u32): void {
  for (let index: u32 = 0; index < games; index += LANES) {
    for (let lane: u32 = 0; lane < LANES; lane++) {
      fillPool(POOLS + lane * POOL_BYTES, FLEETS + 16 * (first + index + lane));
    }
    drawOrders(first + index, index);
  }
  for (let index: u32 = 0; index < games; index += 16) fireInOrder(first + index, index);
}

/** A hit is -1, and a miss is 0. */
function fillPool(pool: usize, fleet: usize): void {
  for (let cell: u32 = 0; cell < poolSize; cell += 16)
    v128.store(pool + cell, inline.always(bytesOf(fleet, cell)));
}

/** Plays 16 games, a byte each. A game's shots count while it has a cell afloat. */
function fireInOrder(game: u32, column: u32): void {
  const none = i8x16.splat(0);
  const end = poolSize * GROUP;
  let afloat = i8x16.splat(<i8>fleetCells);
  let shots = none;
  for (let order = column; order < end; order += GROUP) {
    shots = i8x16.sub(shots, i8x16.gt_s(afloat, none));
    afloat = i8x16.add(afloat, v128.load(order, ORDERS));
  }
  v128.store(2 * game, i16x8.extend_low_i8x16_u(shots), SHOTS);
  v128.store(2 * game, i16x8.extend_high_i8x16_u(shots), SHOTS + 16);
}
