// The fleet, and for each of its ships the places that a draw chooses among.
import { addCell, MAX_CELLS, NO_CELL } from "./bitboard";
import { cells, height, step, width } from "./grid";
import { rejectedBelow } from "./stream";

/** In the order of `TOUCHING` in kernel/kernel.ts. */
enum Touching {
  Allowed,
  Corners,
  None,
}

/** A place is two bitboards: the ship's cells, and those that it closes to other ships. */
export const BODY = 0;
export const HALO = 16;
export const PLACE_BYTES: u32 = 32;

/** A ship is three words: the address of its places, their number, and that bound's rejection limit. */
export const FIRST_PLACE = 0;
export const BOUND = 4;
export const REJECTED_BELOW = 8;
export const SHIP_BYTES: u32 = 16;

/** Ships of one length share their places, and 16 different lengths would need 136 cells. */
const MAX_LENGTHS: u32 = 15;
const PLACES = memory.data(MAX_LENGTHS * 2 * MAX_CELLS * PLACE_BYTES, 64);

/** A byte a ship, written by the loader. */
export const LENGTHS = memory.data(MAX_CELLS);
export const SHIPS = memory.data(MAX_CELLS * SHIP_BYTES, 16);

export let shipsEnd: usize = 0;
export let fleetCells: u32 = 0;

export function setFleet(ships: u32, touching: Touching, uniform: bool): void {
  shipsEnd = SHIPS + ships * SHIP_BYTES;
  fleetCells = 0;
  let free = PLACES;
  for (let index: u32 = 0; index < ships; index++) {
    const ship = SHIPS + index * SHIP_BYTES;
    const length = <u32>load<u8>(index, LENGTHS);
    fleetCells += length;
    let sameLength: u32 = 0;
    while (<u32>load<u8>(sameLength, LENGTHS) !== length) sameLength++;
    if (sameLength < index) {
      v128.store(ship, v128.load(sameLength * SHIP_BYTES, SHIPS));
      continue;
    }
    const bound = uniform ? listLegalPlaces(free, length, touching) : listAllPlaces(free, length, touching);
    store<u32>(ship, free, FIRST_PLACE);
    store<u32>(ship, bound, BOUND);
    store<u32>(ship, rejectedBelow(bound), REJECTED_BELOW);
    free += bound * PLACE_BYTES;
  }
}

/** What the retry loop draws from: each start in both directions, whether or not the ship stays on the board. */
function listAllPlaces(to: usize, length: u32, touching: Touching): u32 {
  for (let place: u32 = 0; place < 2 * cells; place++) {
    writePlace(to + place * PLACE_BYTES, place >> 1, place % 2 === 1, length, touching);
  }
  return 2 * cells;
}

/** What `uniform` draws from: the horizontal places on the board, then the vertical ones. */
function listLegalPlaces(to: usize, length: u32, touching: Touching): u32 {
  const directions: u32 = length === 1 ? 1 : 2;
  let count: u32 = 0;
  for (let direction: u32 = 0; direction < directions; direction++) {
    for (let start: u32 = 0; start < cells; start++) {
      if (room(start, direction === 1) < length) continue;
      writePlace(to + count++ * PLACE_BYTES, start, direction === 1, length, touching);
    }
  }
  return count;
}

function writePlace(place: usize, start: u32, vertical: bool, length: u32, touching: Touching): void {
  v128.store(place, i8x16.splat(0), BODY);
  v128.store(place, i8x16.splat(0), HALO);
  if (room(start, vertical) < length) {
    addCell(place + BODY, NO_CELL);
    return;
  }
  for (let along: u32 = 0; along < length; along++) {
    const cell = start + along * (vertical ? width : 1);
    addCell(place + BODY, cell);
    addHalo(place + HALO, cell, touching);
  }
}

/** A ship's cell closes itself; also its sides, unless ships may touch; also its corners, if they never may. */
function addHalo(halo: usize, cell: u32, touching: Touching): void {
  const reach = touching === Touching.Allowed ? 0 : 1;
  for (let down = -reach; down <= reach; down++) {
    for (let right = -reach; right <= reach; right++) {
      if (touching === Touching.None || down * right === 0) addCell(halo, step(cell, down, right));
    }
  }
}

function room(start: u32, vertical: bool): u32 {
  return vertical ? height - start / width : width - (start % width);
}
