import { InputError, quote } from "../input/errors.js";
import type { Cell, Grid } from "./grid.js";

/** Refuses what a caller gave in place of a cell. */
export function checkedCell({ size }: Grid, cell: Cell): Cell {
  if (Number.isInteger(cell) && cell >= 0 && cell < size) return cell;
  throw new InputError(
    `${quote(cell)} is not a cell: use a number from 0 to ${size - 1}, as grid.parse gives`,
  );
}
