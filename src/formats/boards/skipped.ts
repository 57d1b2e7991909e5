import { quote } from "../../input/errors.js";
import { BoardProblem, type Drawing, isCell, isWord, markOf, WATER } from "./drawing.js";
import { isComment, type Line, trimmed } from "./lines.js";

const DATE = /^(19|20)\d\d([-./]\d\d){2}$|^(\d\d?[-./]){2}(19|20)\d\d$/;

/** Hears of a line that was skipped though it could be a row. */
export type OnDoubt = (line: Line) => void;

/**
 * Holds the lines that were taken for titles against a board, now that its width and its water are known.
 * One that reads as a row is refused if it touches the board, and reported if it does not. One that
 * touches the board and is only as wide is reported.
 */
export function checkSkipped(
  skipped: readonly Line[],
  drawing: Drawing,
  touches: (line: Line) => boolean,
  onDoubt: OnDoubt,
): void {
  const titles = skipped.filter((line) => !isComment(line));
  if (titles.length === 0) return;
  const width = drawing[0].cells.length;
  const waters = new Set<string>();
  for (const { cells } of drawing) for (const cell of cells) if (markOf(cell) === WATER) waters.add(cell);
  for (const line of titles) {
    const isRow = hasRunOfCells(line, width, waters) || hasSeparateCells(line, width, waters);
    if (isRow && touches(line)) throw damagedRow(line);
    if (isRow || (touches(line) && isAsWide(line, width, waters))) onDoubt(line);
  }
}

/** As in `.111.. cruiser`. After a word, digits are more likely the board's number. */
function hasRunOfCells({ text }: Line, width: number, waters: ReadonlySet<string>): boolean {
  const isRun = (word: string, at: number): boolean => {
    const cells = [...word];
    const water = cells.filter((cell) => waters.has(cell)).length;
    if (DATE.test(word)) return false;
    if (cells.length < Math.max(3, width - 1) || water === 0 || (at > 0 && /^\d+$/.test(word))) return false;
    // A title may end in a stop, or hold a dash or a W.
    return 2 * water >= cells.length || (cells.length === width && !isWord(word) && cells.every(isCell));
  };
  return text
    .trim()
    .split(/[\s:]+/)
    .some(isRun);
}

/** As in `NA,1,1,1,0,0`. */
function hasSeparateCells({ cells, joined }: Line, width: number, waters: ReadonlySet<string>): boolean {
  if (joined || 2 * cells.length <= width) return false;
  const marks = marksAmong(cells);
  const water = cells.filter((cell) => cell !== "" && waters.has(cell)).length;
  if (waters.has("")) return marks > 1 && cells.includes("");
  return water > 1 || (water === 1 && marks > 2 && 2 * marks > width);
}

function isAsWide({ text, cells, joined }: Line, width: number, waters: ReadonlySet<string>): boolean {
  if (text.trim().endsWith(":")) return false;
  if (joined) return cells.length === width;
  const isRun = (word: string): boolean =>
    word.length === width && (!isWord(word) || [...word].some((cell) => waters.has(cell)));
  if (marksAmong(cells) >= Math.max(2, width - 1) || cells.some(isRun)) return true;
  return (waters.has("") ? cells : trimmed(cells)).length === width;
}

function marksAmong(cells: readonly string[]): number {
  return cells.filter((cell) => cell !== "" && isCell(cell)).length;
}

function damagedRow({ line, text, cells, joined }: Line): BoardProblem {
  const word = joined ? undefined : (cells.find(isWord) ?? cells.find((cell) => !isCell(cell)));
  const cause = word === undefined ? "or a title" : `but ${quote(word)} is no cell`;
  return new BoardProblem(
    line,
    `${quote(text.trim())} may be a row, ${cause}: mend it, name its water with --water, or put // before a title or a remark`,
  );
}
