import type { Layout } from "../../naval/board.js";
import type { Cell, Grid } from "../../naval/grid.js";

/** A cell's number, or a position like `E5`. */
export function readCell(word: string, grid: Grid): Cell | undefined {
  if (!/^\d{1,5}$/.test(word)) return grid.parse(word);
  const cell = Number(word);
  return cell < grid.size ? cell : undefined;
}

/** Ships parted by `/`, and their cells by commas. What is no cell is left for the referee to refuse. */
export function readLayout(word: string, grid: Grid): unknown {
  return word.split("/").map((ship) => ship.split(",").map((cell) => readCell(cell, grid)));
}

export function writeLayout(layout: Layout): string {
  return layout.join("/");
}
