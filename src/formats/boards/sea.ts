import { plural } from "../../input/count.js";
import { quote } from "../../input/errors.js";
import type { Cell, Grid } from "../../naval/grid.js";
import { MAX_SIDE } from "../../naval/rules.js";
import { BoardProblem, type Drawing, GIVEN_WATER, markOf, type Row, WATER } from "./drawing.js";

/** A rectangle of marks, before they are read as ships. */
export interface Sea {
  readonly grid: Grid;
  /** For each cell, its ship's mark or `WATER`. */
  readonly marks: readonly string[];
  /** A problem on the line of a cell. */
  problem(cell: Cell, message: string): BoardProblem;
}

/** Checks that a drawing is a rectangle of a size that can be played. */
export function sizeOf(drawing: Drawing): { width: number; height: number } {
  const widths = drawing.map(({ cells }) => cells.length);
  if (widths.some((width) => width !== widths[0])) {
    const rowsOf = (width: number): number => widths.filter((other) => other === width).length;
    const usual = widths.reduce((best, width) => (rowsOf(width) > rowsOf(best) ? width : best));
    const odd = drawing.find(({ cells }) => cells.length !== usual) as Row;
    throw new BoardProblem(
      odd.line,
      `the row has ${plural(odd.cells.length, "cell")} and the others have ${usual}: ` +
        "make the rows equal, or start the line with // if it is a title",
    );
  }
  const [width, height] = [widths[0], drawing.length];
  if (width >= 1 && width <= MAX_SIDE && height <= MAX_SIDE) return { width, height };
  throw new BoardProblem(
    drawing[0].line,
    `the board is ${width}x${height}: keep each side from 1 to ${MAX_SIDE}`,
  );
}

/** Where a board uses the `water` that the user names, 0 and W are free to be ships. */
export function seaOf(drawing: Drawing, grid: Grid, water?: string): Sea {
  const problem: Sea["problem"] = (cell, message) => new BoardProblem(drawing[grid.row(cell)].line, message);
  const texts = ([] as string[]).concat(...drawing.map(({ cells }) => cells));
  const isGiven = (text: string): boolean =>
    text === water || text === GIVEN_WATER || (markOf(text) === water && water !== undefined);
  const usesGiven = water !== undefined && markOf(water) !== WATER && texts.some(isGiven);
  const marks = texts.map((text, cell) => {
    if (usesGiven && isGiven(text)) return WATER;
    const mark = markOf(text);
    if (mark === undefined) throw problem(cell, unreadable(text, grid.position(cell), texts));
    return usesGiven && mark === WATER && /^[0Ww]/.test(text) ? text[0] : mark;
  });
  return { grid, marks, problem };
}

/** The fix for a board whose commonest mark is no water that we know, if it is such a board. */
export function waterHint(cells: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const [mark, count] = [...counts].reduce((best, other) => (other[1] > best[1] ? other : best));
  if (markOf(mark) === WATER || 3 * count <= cells.length) return undefined;
  const plain = mark.replace(/^(-?\d+)\.0*(e\+00)?$/, "$1");
  return `if ${plain} means water, add --water ${/^[\p{L}\d-]+$/u.test(plain) ? plain : quote(plain)}`;
}

/** Whether cells, in reading order, make one unbroken line across or down. */
export function isStraight(cells: readonly Cell[], grid: Grid): boolean {
  const runs = (step: number): boolean => cells.every((cell, at) => cell === cells[0] + at * step);
  return runs(grid.width) || (runs(1) && grid.room(cells[0], false) >= cells.length);
}

/** Cells in groups that touch by their sides, each in reading order. */
export function piecesOf(cells: readonly Cell[], grid: Grid): Cell[][] {
  const left = new Set(cells);
  return cells.flatMap((start) => {
    if (!left.delete(start)) return [];
    const piece = [start];
    for (const cell of piece) piece.push(...grid.neighbours(cell).filter((next) => left.delete(next)));
    return [piece.sort((a, b) => a - b)];
  });
}

function unreadable(text: string, position: string, all: readonly string[]): string {
  const hint = waterHint(all);
  if (hint === undefined && /^-[1-6]$/.test(text)) {
    return `${text} at ${position} is the code of a cell that was fired at: give the board as it was before any shot, or add --water ${text}`;
  }
  const fix =
    hint ?? "water is 0 . ~ - W, an empty cell or what --water names, and a ship is a number or a letter";
  return `${quote(text)} at ${position} is neither water nor a ship: ${fix}`;
}
