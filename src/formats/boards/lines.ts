import { BoardProblem, isCapitalised, isCell, isWord, markOf, type Row, WATER } from "./drawing.js";

/** A line of a file, cut into what would be its cells. */
export interface Line extends Row {
  readonly text: string;
  /** Its place among the lines, where the edges of a table do not count. */
  readonly order: number;
  /** Whether nothing separates its cells. */
  readonly joined: boolean;
}

const MAX_LINE_LENGTH = 10_000;
/** The edges of a drawn or Markdown table. */
const FRAME = /^(?=.*[+|\u2500-\u257f])(?=.*(--|==|[─━═]))[-=+|:\s\u2500-\u257f]+$/;
/** `#` is also a ship's mark, so what follows it must be no row. */
const COMMENT = /^ *(\/[/*]|===|```|# *$|#+ [1-9]\d* *$|#+ [^\s#]{2})/;
/** R prints the labels of a matrix as `[,1]` and `[1,]`. */
const R_INDEX = /\[,(\d+)\](?= +\[,|$)|^ *\[(\d+),\](?= +\S)/g;
const LABEL = /^(\d{1,3}|[a-z]{1,2})[:.)]?$/i;

export function* linesOf(text: string): Generator<Line> {
  for (let start = 0, line = 1, order = 0; start < text.length; line++) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    if (end - start > MAX_LINE_LENGTH) {
      throw new BoardProblem(
        line,
        `the line is over ${MAX_LINE_LENGTH} characters: put each row on its own line`,
      );
    }
    const whole = text.slice(start, end);
    if (!FRAME.test(whole)) yield cut(whole, line, order++);
    start = end + 1;
  }
}

export function isComment({ text }: Line): boolean {
  return COMMENT.test(text);
}

/** Whether a line is a title or a comment. In doubt it is a row, so that no damaged row goes unnoticed. */
export function isProse(line: Line, neighbours: readonly (Line | undefined)[]): boolean {
  if (isComment(line) || /^ *#+[1-9]\d* *$/.test(line.text)) return true;
  if (!/\p{L}.?\p{L}/u.test(line.text)) return false;
  const alike = neighbours.filter((other): other is Line => other?.joined === line.joined);
  return line.joined ? isLoneWord(line, alike) : isPhrase(line, alike);
}

function isLoneWord({ text, cells }: Line, neighbours: readonly Line[]): boolean {
  const word = text.trim().split(/\s+/).at(-1) as string;
  if (!isWord(word)) return false;
  if (isCapitalised(word) || word.endsWith(":")) return true;
  const isTheirWater = (cell: string): boolean =>
    markOf(cell) === WATER && neighbours.some((other) => other.cells.includes(cell));
  if (!/^[\p{L}_-]{3}/u.test(word) || cells.some(isTheirWater)) return false;
  const asLong = neighbours.filter((other) => other.cells.length === cells.length);
  const goesOn = (cell: string, at: number): boolean => asLong.some((other) => other.cells[at] === cell);
  return asLong.length === 0 || (word.length > 4 && !cells.some(goesOn));
}

function isPhrase({ cells }: Line, neighbours: readonly Line[]): boolean {
  const words = cells.filter(isWord).length;
  const marks = cells.filter((cell) => cell !== "" && isCell(cell)).length;
  const first = cells.findIndex((cell) => cell !== "");
  const startsAsRow = cells.slice(first, first + 3).every(isCell);
  const fitsAsRow = marks >= 2 * words && neighbours.some((other) => other.cells.length === cells.length);
  return words > 0 && !startsAsRow && !(fitsAsRow && !isWord(cells[first]));
}

/** Whether a line could as well be a gap between boards as a row of water: `;;;;` or `----`. */
export function isFiller({ cells, joined }: Line): boolean {
  return joined
    ? cells.length > 2 && cells.every((cell) => cell === "-")
    : cells.every((cell) => cell === "");
}

/** Whether a filler is a row of water, which it is if these rows spell their water in the same way. */
export function isWaterAmong(filler: Line, rows: readonly Line[]): boolean {
  if (!filler.joined) return !rows[0].joined && leavesWaterEmpty(rows);
  if (!rows[0].joined) return false;
  const water = rows.flatMap(({ cells }) => cells).find((cell) => markOf(cell) === WATER);
  return water === undefined ? rows[0].cells.length === filler.cells.length : water === "-";
}

/** Otherwise, empty cells at the edges are only a spreadsheet's margins. */
export function leavesWaterEmpty(rows: readonly Row[]): boolean {
  const hasGap = ({ cells }: Row): boolean => trimmed(cells).includes("");
  const marksWater = ({ cells }: Row): boolean => cells.some((cell) => cell !== "" && markOf(cell) === WATER);
  return !rows.some(marksWater) || rows.some(hasGap);
}

/** Without the empty cells at both ends. */
export function trimmed(cells: readonly string[]): readonly string[] {
  return cells.slice(
    cells.findIndex((cell) => cell !== ""),
    cells.findLastIndex((cell) => cell !== "") + 1,
  );
}

export function cut(text: string, line: number, order = line): Line {
  // Normalising undoes what a word processor does to spaces and to three dots.
  const bare = text
    .normalize("NFKC")
    .replace(/ (# |\/\/ ?)\p{L}{2}.*|\ufeff/gu, "")
    .replace(R_INDEX, "$1$2")
    .replace(/^ *\[(.*)\][,;]? *$/, "$1");
  const separated = cellsBetweenDelimiters(bare.replace(/[│┃║]/g, "|"));
  if (separated) return { line, order, text, cells: separated, joined: false };

  const words = (bare.match(/[^\s|│┃║]+/g) ?? []).map(unquoted);
  const labelled = words.length > 1 && LABEL.test(words[0]);
  const cells = labelled ? [words[0].replace(/[:.)]$/, ""), ...words.slice(1)] : words;
  const joined = cells.length === 1 || (labelled && cells.length === 2 && !isCell(cells[1]));
  return {
    line,
    order,
    text,
    joined,
    cells: joined ? [...cells.slice(0, -1), ...cells[cells.length - 1]] : cells,
  };
}

function cellsBetweenDelimiters(text: string): string[] | undefined {
  const delimiter = [";", "\t", "|", ","].find((one) => text.includes(one));
  if (delimiter === undefined) return undefined;
  const cells = (delimiter === "|" ? text.replace(/^ *\|(.*)\| *$/, "$1") : text)
    .split(delimiter)
    .map(unquoted);
  if (delimiter === ";" || delimiter === ",") return cells;
  // A tab may only indent the row or follow its label, and bars may only frame it.
  const others = cells.filter((cell) => !isCell(cell));
  const isWholeRow = others.length === 1 && trimmed(cells).length <= 2;
  if (!isWholeRow) return cells;
  return others[0].includes(",") ? cellsBetweenDelimiters(text.replaceAll(delimiter, " ")) : undefined;
}

function unquoted(cell: string): string {
  const text = cell.trim();
  return text.length > 1 && /^["'=]/.test(text) ? text.replace(/^=?["']|["']$/g, "").trim() : text;
}
