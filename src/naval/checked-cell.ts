import { InputError, quote } from "../input/errors.js";
import type { Cell, Grid } from "./grid.js";

export function isCell({ size }: Grid, cell: Cell): boolean {
  return Number.isInteger(cell) && cell >= 0 && cell < size;
}

/** Refuses what a caller gave in place of a cell. */
export function checkedCell(grid: Grid, cell: Cell): Cell {
  if (isCell(grid, cell)) return cell;
  throw new InputError(
    `${quote(cell)} is not a cell: use a number from 0 to ${grid.size - 1}, as grid.parse gives`,
  );
}
