// strategies/random.ts. It never asks where a shot fell, so its pool holds each cell's answer.
import { BATCH, FLEETS, SHOTS } from "./batch";
import { bytesOf } from "./bitboard";
import { fleetCells } from "./fleet";
import { drawOrders, LANES, ORDERS, POOL_BYTES, POOLS, poolSize } from "./pool";

export function playRandom(games: u32): void {
  for (let game: u32 = 0; game < games; game += LANES) {
    for (let lane: u32 = 0; lane < LANES; lane++)
      fillPool(POOLS + lane * POOL_BYTES, FLEETS + 16 * (game + lane));
    drawOrders(game);
  }
  for (let game: u32 = 0; game < games; game += 16) fireInOrder(game);
}

/** A hit is -1, and a miss is 0. */
function fillPool(pool: usize, fleet: usize): void {
  for (let cell: u32 = 0; cell < poolSize; cell += 16)
    v128.store(pool + cell, inline.always(bytesOf(fleet, cell)));
}

/** Plays 16 games, a byte each. A game's shots count while it has a cell afloat. */
function fireInOrder(game: u32): void {
  const none = i8x16.splat(0);
  const end = poolSize * BATCH;
  let afloat = i8x16.splat(<i8>fleetCells);
  let shots = none;
  for (let order = game; order < end; order += BATCH) {
    shots = i8x16.sub(shots, i8x16.gt_s(afloat, none));
    afloat = i8x16.add(afloat, v128.load(order, ORDERS));
  }
  v128.store(2 * game, i16x8.extend_low_i8x16_u(shots), SHOTS);
  v128.store(2 * game, i16x8.extend_high_i8x16_u(shots), SHOTS + 16);
}
