import { quote } from "../../input/errors.js";
import { makeColumn } from "../../naval/position.js";
import { BoardProblem, type Drawing, isCell, markOf, type Row } from "./drawing.js";
import { trimmed } from "./lines.js";

type Counting = (at: number, count: number) => string | undefined;

/** R titles columns V1 or X1, and spreadsheets Column1. */
const BEFORE_NUMBER = /^(V|X|COL|COLUMN|ROW)[ _.]?(?=\d+$)/;

const LETTERS: Counting = (at) => makeColumn(at);
const COUNTINGS: readonly Counting[] = [
  LETTERS,
  (at) => String(at + 1),
  (at) => String(at),
  (at) => String((at + 1) % 10),
  (at, count) => (count > 3 ? String(count - at) : undefined),
];

/** The labels of columns, if that is what these cells could be. The first may be a corner's. */
export function columnLabels(cells: readonly string[]): readonly string[] | undefined {
  const labels = trimmed(cells);
  if (areLabels(labels)) return labels;
  const rest = labels.slice(1);
  return areLabels(rest) && (!isCell(labels[0]) || follows(rest, LETTERS)) ? rest : undefined;
}

/** The board inside labels on its top and its left, if it has both. */
export function insideLabels([header, ...body]: readonly Row[]): Drawing | undefined {
  const columns = columnLabels(header.cells);
  if (columns === undefined || body.length === 0) return undefined;
  const side = body[0].cells.findIndex((cell) => cell !== "");
  const firstColumn = header.cells.lastIndexOf(columns[0], header.cells.lastIndexOf(columns.at(-1) ?? ""));
  if (side < 0 || (firstColumn !== side + 1 && body[0].cells.length <= header.cells.length)) {
    // Where spaces separate the cells, the corner is missing, and a row of two may be a label and a run.
    if (side !== 0 || body[0].cells.length !== 2 || body[0].cells[1].length !== columns.length)
      return undefined;
  }

  const labels = body.map(({ cells }) => cells[side] ?? "");
  if (!areLabels(labels)) {
    const right = labels.filter((label, row) => label === String(row + 1)).length;
    if (!follows(columns, LETTERS) || columns.length < 3 || 2 * right < labels.length) return undefined;
    const at = labels.findIndex((label, row) => label !== String(row + 1));
    throw new BoardProblem(body[at].line, `row ${at + 1} is numbered ${quote(labels[at])}: mend the numbers`);
  }
  return body.map(({ line, cells }, row) => {
    const after = cells.slice(side + 1);
    const own = after.length === 1 && after[0].length === columns.length ? [...after[0]] : after;
    // Past the last column there may be the label again, or a margin and then a legend.
    const ends = ["", labels[row]].includes(own[columns.length] ?? "");
    if (own.length >= columns.length && ends) return { line, cells: own.slice(0, columns.length) };
    throw new BoardProblem(
      line,
      `the row has ${own.length} cells under ${columns.length} column labels: give it one for each`,
    );
  });
}

/** The board without the labels on its top or on its left, if it has either. */
export function besideLabels(rows: readonly Row[]): Drawing | undefined {
  if (rows.length < 2 || rows[1].cells.length < 2) return undefined;
  const [header, ...body] = rows;
  if (header.cells.length === body[0].cells.length && areLabels(header.cells)) {
    if (!areShips(header, body[0].cells, body)) return body;
  }
  const left = firstCells(rows);
  if (!areLabels(left)) return undefined;
  const rest = rows.map(({ line, cells }) => ({ line, cells: cells.slice(1) }));
  return areShips({ line: header.line, cells: left }, firstCells(rest), rest) ? undefined : rest;
}

/** An edge that reads 1, 2, 3 may be labels, or the ends of three ships. The cells next to it tell. */
function areShips(edge: Row, inner: readonly string[], rest: readonly Row[]): boolean {
  const marks = new Set(rest.flatMap(({ cells }) => cells.map(markOf)));
  const goesOn = edge.cells.map((cell, at) => markOf(cell) === markOf(inner[at] ?? "?"));
  if (edge.cells.some((cell, at) => markOf(cell) && marks.has(markOf(cell)) && !goesOn[at])) return false;
  if (2 * goesOn.filter(Boolean).length >= goesOn.length) return true;
  if (!marks.has(String(Number(edge.cells.at(-1)) + 1))) return false;
  throw new BoardProblem(
    edge.line,
    `${edge.cells.slice(0, 2).join(", ")}… may be labels or one-cell ships: label both the rows and the columns`,
  );
}

function firstCells(rows: readonly Row[]): string[] {
  return rows.map(({ cells }) => cells[0] ?? "");
}

function areLabels(cells: readonly string[]): boolean {
  return cells.length > 0 && COUNTINGS.some((counting) => follows(cells, counting));
}

function follows(cells: readonly string[], counting: Counting): boolean {
  const plain = (cell: string): string =>
    /^\d/.test(cell) ? String(Number(cell.replace(",", "."))) : cell.toUpperCase().replace(BEFORE_NUMBER, "");
  return cells.every((cell, at) => cell !== "" && plain(cell) === counting(at, cells.length));
}
