// The board's geometry, in the forms that the hot loops read.
import { addCell, MAX_CELLS } from "./bitboard";

/** For each cell, the bitboard of all the others. */
export const ALL_BUT = memory.data(16 * MAX_CELLS, 16);

/** For each cell, its sides: north, east, south and west. Past an edge stands the cell itself. */
export const SIDES_BYTES: u32 = 64;
const SIDES = memory.data(SIDES_BYTES * MAX_CELLS, 64);
/** The four as a bitboard. */
export const SIDES_BITBOARD = SIDES;
/** A word for each of the four: its number, its byte in a bitboard, and its bit in that byte. */
export const SIDE_CELLS = SIDES + 16;
export const SIDE_BYTES = SIDES + 32;
export const SIDE_BITS = SIDES + 48;

export let width: u32 = 0;
export let height: u32 = 0;
export let cells: u32 = 0;

export function setGrid(columns: u32, rows: u32): void {
  width = columns;
  height = rows;
  cells = columns * rows;
  for (let cell: u32 = 0; cell < cells; cell++) {
    v128.store(16 * cell, i8x16.splat(0), ALL_BUT);
    addCell(ALL_BUT + 16 * cell, cell);
    v128.store(16 * cell, v128.not(v128.load(16 * cell, ALL_BUT)), ALL_BUT);
    v128.store(SIDES_BYTES * cell, i8x16.splat(0), SIDES_BITBOARD);
    setSide(cell, 0, step(cell, -1, 0));
    setSide(cell, 1, step(cell, 0, 1));
    setSide(cell, 2, step(cell, 1, 0));
    setSide(cell, 3, step(cell, 0, -1));
  }
}

/** The cell some rows down and columns right of another, or that same cell if this leaves the grid. */
export function step(cell: u32, down: i32, right: i32): u32 {
  const row = cell / width + <u32>down;
  const column = (cell % width) + <u32>right;
  return row < height && column < width ? row * width + column : cell;
}

function setSide(cell: u32, side: u32, neighbour: u32): void {
  const word = SIDES_BYTES * cell + 4 * side;
  addCell(SIDES_BITBOARD + SIDES_BYTES * cell, neighbour);
  store<u32>(word, neighbour, SIDE_CELLS);
  store<u32>(word, neighbour >> 3, SIDE_BYTES);
  store<u32>(word, 1 << (neighbour & 7), SIDE_BITS);
}
