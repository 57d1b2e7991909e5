import { type CsvStyle, csvTable } from "../../formats/csv/writer.js";
import { makePosition } from "../../naval/position.js";
import type { LayoutsSummary } from "./summary.js";

const HEADER = [
  ...["position", "row", "column", "uniform", "retry", "retry_low", "retry_high", "difference"],
  ...["layouts", "distinct_layouts", "boards", "seed", "rules"],
];

/** One row per cell, in reading order. */
export function cellsCsv(summary: LayoutsSummary, style: CsvStyle): string {
  const { exact, retry } = summary;
  const simulated = [retry?.occupancy, retry?.low, retry?.high, retry?.difference];
  const shared = [
    ...(exact ? [summary.layouts, summary.distinctLayouts] : [null, null]),
    retry?.boards ?? null,
    retry?.seed ?? null,
    summary.rules,
  ];
  const rows = (retry ?? summary).occupancy.flatMap((cells, row) =>
    cells.map((_, column) => [
      makePosition(row, column),
      row + 1,
      column + 1,
      exact ? summary.occupancy[row][column] : null,
      ...simulated.map((grid) => (grid?.length ? Number(grid[row][column].toFixed(6)) : null)),
      ...shared,
    ]),
  );
  return csvTable(HEADER, rows, style);
}
