import * as Plot from "@observablehq/plot";
import type { Html } from "../page/html.js";
import { ACCENT, draw, short } from "../page/plots.js";
import { shareText, type TournamentText } from "./wording.js";

const NAME_LETTERS = 24;
const LETTER_WIDTH = 7;

/** The room that the longest of these names takes. */
function roomFor(names: readonly string[]): number {
  return 14 + LETTER_WIDTH * Math.max(...names.map((name) => short(name, NAME_LETTERS).length));
}

/** An axis of names by their index, since two may be the same once shortened. */
function nameAxis(names: readonly string[]): Plot.ScaleOptions {
  const tickFormat = (at: number): string => short(names[at], NAME_LETTERS);
  return { domain: [...names.keys()], label: null, tickSize: 0, tickFormat };
}

export function standingsPlot({ ranked }: TournamentText): Html {
  const names = ranked.map(({ name }) => name);
  const rows = ranked.map((player, row) => ({ ...player, row }));
  const known = rows.filter(({ low }) => low !== null);
  return draw("Each player's share of duels won, with its interval", {
    height: 50 + 22 * rows.length,
    marginLeft: roomFor(names),
    marginTop: 8,
    marginBottom: 38,
    x: { domain: [0, 1], label: "duels won", tickFormat: "%", ticks: 4, grid: true },
    y: { ...nameAxis(names), tickPadding: 9 },
    marks: [
      Plot.ruleX([0.5], { strokeOpacity: 0.5 }),
      Plot.ruleY(known, { y: "row", x1: "low", x2: "high", stroke: ACCENT, strokeWidth: 3 }),
      Plot.dot(rows, { y: "row", x: "winRate", r: 3, fill: ACCENT }),
    ],
  });
}

export function meetingsPlot({ ranked, meetings }: TournamentText): Html {
  const names = ranked.map(({ name }) => name);
  const cells = meetings.map((row) =>
    row.map((one) => one && { value: one.rate, text: shareText(one.rate, 0), bold: one.decided }),
  );
  const color = { scheme: "RdBu", domain: [0, 1], range: [0.22, 0.78] } as const;
  return gridPlot("The share of duels that each row won against each column", names, names, cells, color);
}

export function meansPlot({ ranked, placers, means }: TournamentText): Html {
  const cells = means.map((row) =>
    row.map((mean) =>
      mean === undefined ? undefined : { value: mean, text: mean.toFixed(mean < 99.95 ? 1 : 0) },
    ),
  );
  // By rank, so that one broken shooter does not take the whole scale.
  const order = cells.flatMap((row) => row.flatMap((cell) => cell?.value ?? [])).sort((a, b) => a - b);
  const ranks = cells.map((row) => row.map((cell) => cell && { ...cell, value: order.indexOf(cell.value) }));
  const color = {
    scheme: "Oranges",
    domain: [0, Math.max(1, order.length - 1)],
    range: [0.05, 0.55],
  } as const;
  const names = ranked.map(({ name }) => name);
  return gridPlot("Each shooter's mean shots against each placer", names, placers, ranks, color);
}

interface GridCell {
  readonly value: number;
  readonly text: string;
  readonly bold?: boolean;
}

/** Figures on colours that are light enough for black text. */
function gridPlot(
  label: string,
  rows: readonly string[],
  columns: readonly string[],
  grid: readonly (readonly (GridCell | undefined)[])[],
  color: Plot.ScaleOptions,
): Html {
  const cells = grid.flatMap((line, row) =>
    line.flatMap((cell, column) => (cell ? { ...cell, row, column } : [])),
  );
  const letters = Math.max(2, ...cells.map(({ text }) => text.length));
  const [cellWidth, cellHeight] = columns.length > 12 ? [5 + LETTER_WIDTH * letters, 22] : [48, 28];
  const [marginLeft, slanted] = [roomFor(rows), Math.ceil(0.72 * roomFor(columns)) + 8];
  const width = marginLeft + cellWidth * columns.length + slanted;
  const figures = (bold: boolean): Plot.Markish =>
    Plot.text(
      cells.filter((cell) => Boolean(cell.bold) === bold),
      { x: "column", y: "row", text: "text", fill: "#000", fontSize: 11, fontWeight: bold ? 700 : 400 },
    );
  return draw(label, {
    width,
    height: slanted + cellHeight * rows.length + 10,
    // On a narrow screen it scrolls, rather than shrink out of reading.
    style: { fontSize: "12px", maxWidth: `${1.15 * width}px`, minWidth: `${0.8 * width}px` },
    ...{ marginLeft, marginTop: slanted, marginRight: slanted, marginBottom: 10, padding: 0 },
    x: { ...nameAxis(columns), axis: "top", tickRotate: -45 },
    y: nameAxis(rows),
    color: { type: "linear", ...color },
    marks: [
      Plot.cell(cells, { x: "column", y: "row", fill: "value", inset: 0.5 }),
      figures(false),
      figures(true),
    ],
  });
}
