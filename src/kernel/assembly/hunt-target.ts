// strategies/hunt-target.ts, which is also parity with a smaller pool.
//
// Whether a shot hits is what a processor cannot predict. But every game has the same number of hits,
// so the games of a batch advance in step, one hit each at a time, with few branches on an answer.
// biome-ignore lint/style/useImportType: AssemblyScript has no `import type`.
import { allOf, BATCH, FLEETS, firstOf, Games, SHOTS, withoutFirst } from "./batch";
import { hasCell, NO_CELL, sizeOf } from "./bitboard";
import { fleetCells } from "./fleet";
import { ALL_BUT, SIDE_BITS, SIDE_BYTES, SIDE_CELLS, SIDES_BITBOARD, SIDES_BYTES } from "./grid";
import { drawOrders, HUNTED, LANES, ORDERS, POOL_BYTES, POOLS, poolSize } from "./pool";

/** Added to a cell on the stack if a ship lies on it, so that one instruction answers a run of shots. */
const SHIP: u32 = 0x80;
/** Under each stack. It has the `SHIP` bit, so that a run of misses stops there. */
const BOTTOM: u32 = NO_CELL | SHIP;

// The fields of a game in progress, as offsets from its address.
/** The bitboard of the cells that are neither played nor waiting on the stack. */
const UNSEEN = 0;
const FLEET = 16;
/** The cell of the last hit. */
const HIT = 32;
/** The address of the next cell in the game's order. */
const NEXT = 36;
/** The address just above the waiting cells. */
const TOP = 40;
/** A byte a cell, above `BOTTOM`. */
const STACK = 48;
const GAME_BYTES: u32 = 192;
const GAMES = memory.data(BATCH * GAME_BYTES, 64);

/** For each set of sides, as four bits: the byte shuffle that packs their words' first bytes together. */
const PACKINGS = memory.data<u32>([
  0, 0x00, 0x04, 0x0400, 0x08, 0x0800, 0x0804, 0x080400, 0x0c, 0x0c00, 0x0c04, 0x0c0400, 0x0c08, 0x0c0800,
  0x0c0804, 0x0c080400,
]);
const SHIP_WORDS = memory.data<u32>([SHIP, SHIP, SHIP, SHIP], 16);

export function playHuntTarget(games: u32): void {
  for (let index: u32 = 0; index < games; index += LANES) {
    fillPools();
    drawOrders(index);
  }
  for (let index: u32 = 0; index < games; index++) start(index);
  const end = gameAt(games);
  // The games whose stack is empty.
  let hunting = allOf(games);
  for (let afloat = fleetCells; ; ) {
    for (; hunting !== 0; hunting = withoutFirst(hunting)) huntUntilHit(gameAt(firstOf(hunting)));
    if (--afloat === 0) break;
    for (let game = GAMES; game < end; game += GAME_BYTES) stackSides(game);
    // From the last game down, so that the first has the lowest bit.
    for (let game = end; game > GAMES; ) {
      game -= GAME_BYTES;
      hunting = 2 * hunting + <Games>!targetUntilHit(game);
    }
  }
  for (let index: u32 = 0; index < games; index++) store<u16>(2 * index, shotsOf(gameAt(index)), SHOTS);
}

function fillPools(): void {
  for (let at: u32 = 0; at < poolSize; at += 16) {
    const some = v128.load(at, HUNTED);
    for (let lane: u32 = 0; lane < LANES; lane++) v128.store(lane * POOL_BYTES + at, some, POOLS);
  }
}

function gameAt(index: u32): usize {
  return GAMES + index * GAME_BYTES;
}

function start(index: u32): void {
  const game = gameAt(index);
  v128.store(game, i8x16.splat(-1), UNSEEN);
  v128.store(game, v128.load(16 * index, FLEETS), FLEET);
  store<usize>(game, ORDERS + index, NEXT);
  store<u8>(game, BOTTOM, STACK - 1);
}

/** Fires at the cells of the game's order. One that was seen before changes nothing, and costs no shot. */
function huntUntilHit(game: usize): void {
  let unseen = v128.load(game, UNSEEN);
  // In two words, which answer sooner than a vector: this loop's end is the branch most often mispredicted.
  const hiddenLow = load<u64>(game, UNSEEN) & load<u64>(game, FLEET);
  const hiddenHigh = load<u64>(game, UNSEEN + 8) & load<u64>(game, FLEET + 8);
  let next = load<usize>(game, NEXT);
  let cell: u32;
  do {
    cell = load<u8>(next);
    next += BATCH;
    unseen = v128.and(unseen, v128.load(16 * cell, ALL_BUT));
  } while (!hasCell(hiddenLow, hiddenHigh, cell));
  v128.store(game, unseen, UNSEEN);
  store<u32>(game, cell, HIT);
  store<usize>(game, next, NEXT);
  store<usize>(game, game + STACK, TOP);
}

/** Stacks the unseen sides of the last hit. */
function stackSides(game: usize): void {
  const top = load<usize>(game, TOP);
  const sides = SIDES_BYTES * load<u32>(game, HIT);
  const unseen = v128.load(game, UNSEEN);
  const kept = i32x4.bitmask(inline.always(sidesIn(unseen, sides)));
  const ships = v128.and(inline.always(sidesIn(v128.load(game, FLEET), sides)), v128.load(SHIP_WORDS));
  const entries = v128.or(v128.load(sides, SIDE_CELLS), ships);
  const packed = i8x16.swizzle(entries, v128.load32_zero(4 * kept, PACKINGS));
  v128.store(game, v128.andnot(unseen, v128.load(sides, SIDES_BITBOARD)), UNSEEN);
  store<usize>(game, top + popcnt(kept), TOP);
  store<u32>(top, i32x4.extract_lane(packed, 0));
}

/** A word for each of a cell's sides: all ones if it is in the bitboard. */
function sidesIn(bitboard: v128, sides: usize): v128 {
  const bits = v128.load(sides, SIDE_BITS);
  return i32x4.eq(v128.and(i8x16.swizzle(bitboard, v128.load(sides, SIDE_BYTES)), bits), bits);
}

/** Fires at the waiting cells, from the top down. Returns false if they all miss. */
function targetUntilHit(game: usize): bool {
  let top = load<usize>(game, TOP) - 16;
  let hits = i8x16.bitmask(v128.load(top));
  while (hits === 0) {
    top -= 16;
    hits = i8x16.bitmask(v128.load(top));
  }
  top += 31 - clz(hits);
  const cell = <u32>load<u8>(top) - SHIP;
  store<usize>(game, top, TOP);
  store<u32>(game, cell, HIT);
  return cell !== NO_CELL;
}

/** Each cell that was seen has had one shot, unless it is still waiting. */
function shotsOf(game: usize): u32 {
  const waiting = <u32>(load<usize>(game, TOP) - (game + STACK));
  return 128 - sizeOf(game + UNSEEN) - waiting;
}
