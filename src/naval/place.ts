import type { Cell, Grid } from "./grid.js";

/** A ship's start and direction in one number, so that one draw gives both. */
export type Place = number;

export function makePlace(start: Cell, vertical: boolean): Place {
  return 2 * start + (vertical ? 1 : 0);
}

export function startOf(place: Place): Cell {
  return place >> 1;
}

/** From one cell of a ship there to the next. */
export function stepOf({ width }: Grid, place: Place): number {
  return place & 1 ? width : 1;
}

export function cellsOf(grid: Grid, place: Place, length: number): Cell[] {
  const cells: Cell[] = [];
  for (let at = 0; at < length; at++) cells.push(startOf(place) + at * stepOf(grid, place));
  return cells;
}

/** Every place of a ship on the empty grid, once each: the horizontal ones, then the vertical. */
export function placesOf(grid: Grid, length: number): Place[] {
  return (length === 1 ? [false] : [false, true]).flatMap((vertical) =>
    grid.cells
      .filter((start) => grid.room(start, vertical) >= length)
      .map((start) => makePlace(start, vertical)),
  );
}
