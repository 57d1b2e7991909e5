// The two placement laws of naval/placement.ts. They differ in the places that a ship draws from, and in
// the failed draws after which the fleet starts again: many for the retry loop, one for the uniform law.
//
// Whether a place fits is what a processor cannot predict. So 64 games lay each ship together, and the
// answer only sets a game's bit among those that must draw again.
import { ATTEMPTS, FLEETS, STREAM_A, STREAM_B } from "./batch";
import {
  BODY,
  BOUND,
  FIRST_PLACE,
  HALO,
  PLACE_BYTES,
  REJECTED_BELOW,
  SHIP_BYTES,
  SHIPS,
  shipsEnd,
} from "./fleet";
import { BOARD_KEY, nextA, nextB, product, startGames } from "./stream";

/** A set of games: bit `index` stands for game `first + index` of the batch. */
type Games = u64;
const TOGETHER: u32 = 64;

/** For each of those games, the bitboard of the cells where no further ship may lie. */
const CLOSED = memory.data(16 * TOGETHER, 16);
/** For each, the address of the place last drawn. */
const DRAWN = memory.data(4 * TOGETHER, 16);
const ONLY_NO_CELL = memory.data<u64>([0, 1 << 63], 16);

let drawsPerShip: u32 = 0;
let patience: u32 = 0;

/** The failed draws after which a fleet starts again, and the draws after which it is given up. */
export function setPatience(perShip: u32, perFleet: u32): void {
  drawsPerShip = perShip;
  patience = perFleet;
}

/** Fills `FLEETS` and `ATTEMPTS`. Returns false if a fleet was given up. */
export function layFleets(firstGame: u32, games: u32): bool {
  startGames(BOARD_KEY, firstGame);
  memory.fill(ATTEMPTS, 0, 4 * games);
  for (let first: u32 = 0; first < games; first += TOGETHER) {
    let unlaid: Games = u64.MAX_VALUE >> (TOGETHER - min(TOGETHER, games - first));
    while (unlaid !== 0) {
      // A fleet that may be impossible goes on alone, so that it is refused once and not 64 times.
      const alone = load<u32>(4 * (first + <u32>ctz(unlaid)), ATTEMPTS) > patience / TOGETHER;
      const trying = alone ? unlaid & -unlaid : unlaid;
      if (!clearBoards(first, trying)) return false;
      unlaid ^= layShips(first, trying);
    }
  }
  return true;
}

/** Returns false if one of the games has no draws left. */
function clearBoards(first: u32, games: Games): bool {
  for (let rest = games; rest !== 0; rest &= rest - 1) {
    const index = <u32>ctz(rest);
    if (load<u32>(4 * (first + index), ATTEMPTS) >= patience) return false;
    v128.store(16 * (first + index), i8x16.splat(0), FLEETS);
    v128.store(16 * index, v128.load(ONLY_NO_CELL), CLOSED);
  }
  return true;
}

/** Returns the games in which every ship found a place. */
function layShips(first: u32, games: Games): Games {
  let laying = games;
  for (let ship = SHIPS; ship < shipsEnd && laying !== 0; ship += SHIP_BYTES) {
    let clashing = laying;
    for (let draws = drawsPerShip; draws > 0 && clashing !== 0; draws--) {
      clashing = drawPlaces(first, clashing, ship);
    }
    laying ^= clashing;
    occupyPlaces(first, laying);
  }
  return laying;
}

/** One attempt in each game. Returns those in which the ship does not fit. */
function drawPlaces(first: u32, games: Games, ship: usize): Games {
  let clashing: Games = 0;
  for (let rest = games; rest !== 0; rest &= rest - 1) {
    const index = <u32>ctz(rest);
    const word = 4 * (first + index);
    const a = load<u32>(word, STREAM_A);
    const b = load<u32>(word, STREAM_B);
    let drawn = product(a, load<u32>(ship, BOUND));
    store<u32>(word, nextA(a, b), STREAM_A);
    store<u32>(word, nextB(a, b), STREAM_B);
    if ((drawn & 0xffff) < load<u32>(ship, REJECTED_BELOW)) drawn = again(word, ship);
    const place = load<u32>(ship, FIRST_PLACE) + (drawn >> 16) * PLACE_BYTES;
    const clashes = v128.any_true(v128.and(v128.load(16 * index, CLOSED), v128.load(place, BODY)));
    clashing |= (<u64>clashes) << index;
    store<u32>(4 * index, place, DRAWN);
    store<u32>(word, load<u32>(word, ATTEMPTS) + 1, ATTEMPTS);
  }
  return clashing;
}

function again(word: u32, ship: usize): u32 {
  let drawn: u32;
  do {
    const a = load<u32>(word, STREAM_A);
    const b = load<u32>(word, STREAM_B);
    drawn = product(a, load<u32>(ship, BOUND));
    store<u32>(word, nextA(a, b), STREAM_A);
    store<u32>(word, nextB(a, b), STREAM_B);
  } while ((drawn & 0xffff) < load<u32>(ship, REJECTED_BELOW));
  return drawn;
}

function occupyPlaces(first: u32, games: Games): void {
  for (let rest = games; rest !== 0; rest &= rest - 1) {
    const index = <u32>ctz(rest);
    const fleet = 16 * (first + index);
    const place = load<u32>(4 * index, DRAWN);
    v128.store(fleet, v128.or(v128.load(fleet, FLEETS), v128.load(place, BODY)), FLEETS);
    v128.store(16 * index, v128.or(v128.load(16 * index, CLOSED), v128.load(place, HALO)), CLOSED);
  }
}
