// A damaged drawing can still make a legal board. These are the signs of one.
import type { Grid } from "../../../naval/grid.js";
import { isWater } from "../cells.js";
import type { Ship } from "../collector.js";
import type { Drawing } from "./drawing.js";

/** A short title or damaged labels can pass for cells, and then half of an edge is one-cell ships. */
export function edgeOfLoneCells([{ line }]: Drawing, grid: Grid, ships: readonly Ship[]): string | undefined {
  const lone = ships.flatMap(({ cells }) => (cells.length === 1 ? cells : []));
  const edges = [
    ["first row", grid.width, lone.filter((cell) => grid.row(cell) === 0)],
    ["last row", grid.width, lone.filter((cell) => grid.row(cell) === grid.height - 1)],
    ["first column", grid.height, lone.filter((cell) => grid.column(cell) === 0)],
  ] as const;
  const [edge] = edges.find(([, length, cells]) => cells.length > 1 && 2 * cells.length >= length) ?? [];
  const fix = "remove it if it is a title or labels, or state the --fleet";
  return edge && `line ${line}: the board's ${edge} was read as one-cell ships: ${fix}`;
}

/** Where most water has a symbol, an empty cell may have lost a ship's. */
export function strayEmptyCell(drawing: Drawing, grid: Grid): string | undefined {
  const cells = drawing.flatMap((row) => row.cells);
  const isEmpty = (cell: string): boolean => cell === "" || cell === "null" || cell === "None";
  const empty = cells.filter(isEmpty).length;
  if (empty === 0 || 2 * empty > cells.filter(isWater).length) return undefined;
  const first = cells.findIndex(isEmpty);
  const fix = "fill it in, or state the --fleet";
  return `line ${drawing[grid.row(first)].line}: the empty cell at ${grid.position(first)} was read as water, though other water has a symbol: ${fix}`;
}

/** Column labels that were cut short would narrow the board. */
export function cellsPastLabels(drawing: Drawing): string | undefined {
  const row = drawing.find(({ passesLabels }) => passesLabels);
  const fix = "label every column, or remove what lies beyond";
  return row && `line ${row.line}: the row was read only as far as the last column label: ${fix}`;
}
