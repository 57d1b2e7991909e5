import type { Grid } from "./grid.js";

/** For each way to mirror or turn a board onto itself, where each cell goes. The first moves none. */
export function symmetriesOf(grid: Grid): Int16Array[] {
  const { width, height } = grid;
  return Array.from({ length: width === height ? 8 : 4 }, (_, way) =>
    Int16Array.from(grid.cells, (cell) => {
      const row = way & 1 ? height - 1 - grid.row(cell) : grid.row(cell);
      const column = way & 2 ? width - 1 - grid.column(cell) : grid.column(cell);
      return way & 4 ? column * width + row : row * width + column;
    }),
  );
}
