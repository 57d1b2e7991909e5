import { rowsOf } from "./csv-rows.js";
import { wholeNumber } from "./whole-number.js";

type Cells = readonly string[];

/** Where a table starts among a file's first lines, and what its columns are called. */
export interface Header {
  readonly delimiter: string;
  /** The lines before the first row, with the titles' own. */
  readonly linesAbove: number;
  readonly titled: boolean;
  /** As the file spells them, or empty if it has none. */
  readonly titles: Cells;
  /** Whether each row starts with a name that has no title, as R's `write.table` gives it. */
  readonly rowNames: boolean;
  /** The first rows, without such names. */
  readonly sample: readonly Cells[];
}

/** The comma comes late, as it may be a decimal mark between other delimiters. */
const DELIMITERS = [";", "\t", "|", ",", " "];

/** The first line that has one of each list of titles, in any order and with any usual delimiter. */
export function headerWithTitles(head: Cells, wanted: readonly Cells[]): Header | undefined {
  for (const [at, line] of head.entries()) {
    for (const delimiter of DELIMITERS) {
      const titles = cellsOf(line, delimiter).map(titleOf);
      if (!wanted.every((names) => names.some((name) => titles.includes(name)))) continue;
      const header = headerAt(head, at, delimiter);
      // A sentence may hold the same words.
      const [next] = header.sample;
      const isProse = next !== undefined && (next.length < wanted.length || !next.some(isNumber));
      if (delimiter !== " " || !isProse) return header;
    }
  }
  return undefined;
}

/** Where no title is known: the table starts at its first row of numbers, and the line before may be its titles. */
export function headerAboveNumbers(head: Cells): Header | undefined {
  const delimiter = delimiterOf(head);
  const rows = head.map((line) => cellsOf(line, delimiter));
  const widths = rows.filter((cells) => cells.some(isNumber)).map(({ length }) => length);
  const width = widths.toSorted((a, b) => a - b)[widths.length >> 1] ?? 1;
  // A row with a damaged number is still a row, to be refused rather than skipped.
  const isRow = (cells: Cells): boolean =>
    !isBlank(cells) &&
    (delimiter !== " " || cells.length === width) &&
    cells.some(isValue) &&
    (width === 1 || cells.length > 1);
  const first = rows.findIndex(isRow);
  if (first < 0) return undefined;
  if (isNumbering(rows[first])) return headerAt(head, first, delimiter);
  const above = rows.findLastIndex((cells, at) => at < first && !isBlank(cells));
  const header = above < 0 ? undefined : headerAt(head, above, delimiter);
  const fits = ({ titles, sample }: Header): boolean =>
    filled(titles).length >= filled(sample[0]).length &&
    (delimiter !== " " || titles.length === sample[0].length);
  if (header && fits(header)) return header;
  const sample = rows.slice(first).filter((cells) => !isBlank(cells));
  return {
    delimiter,
    linesAbove: first,
    titled: false,
    titles: sample[0].map(() => ""),
    rowNames: false,
    sample,
  };
}

/** A title in lower case, with spaces between its words, and without its unit. */
export function titleOf(cell = ""): string {
  return cell
    .normalize()
    .replace(/(\p{Ll}{2})(\p{Lu}\p{Ll}|ID\b)/gu, "$1 $2")
    .toLowerCase()
    .replace(/\(.*\)/, "")
    .replace(/[\s_"*:#.-]+/g, " ")
    .trim();
}

export function isBlank(cells: Cells): boolean {
  return cells.every((cell) => cell.trim() === "") || (cells.length === 1 && cells[0].startsWith("#"));
}

/** Without the empty cells at its end. */
export function filled(cells: Cells): Cells {
  return cells.slice(0, cells.findLastIndex((cell) => cell.trim() !== "") + 1);
}

/** Columns that spaces line up have several between them. In a row of the right width, two stand for an empty cell. */
export function withoutPadding(cells: Cells, delimiter: string, width = 0): Cells {
  return delimiter === " " && cells.length !== width ? cells.filter((cell) => cell !== "") : cells;
}

export function isNumber(cell: string): boolean {
  return wholeNumber(cell) >= 0;
}

/** How other tools write that there is no value. */
export function isMissing(cell: string): boolean {
  return /^(|na|nan|n\/a|#n\/a|null|none)$/i.test(cell.trim());
}

function isValue(cell: string): boolean {
  return isNumber(cell) || /^\s*(-?[\d.,]*\d\S?|NA|NaN|nan)\s*$/.test(cell);
}

/** pandas titles the columns that have no names 0, 1, 2… */
function isNumbering(cells: Cells): boolean {
  const titles = filled(cells[0] === "" ? cells.slice(1) : cells);
  return titles.every((title, at) => title === String(at));
}

function cellsOf(line: string, delimiter: string, width?: number): Cells {
  if (line.startsWith("# ") && delimiter === " " && width !== undefined) return [];
  return withoutPadding(rowsOf(line, delimiter)[0] ?? [], delimiter, width);
}

/** The first delimiter that parts a number from other cells in most lines that have one. */
function delimiterOf(head: Cells): string {
  // 57,0 is one number, and no row has a count of 0.
  const lines = head.filter((line) => /\d/.test(line) && !/^\s*(#|\d+,0+\s*$)/.test(line));
  const parts = (cells: Cells): boolean => cells.length > 1 && cells.some(isValue);
  const isUsual = (delimiter: string): boolean =>
    2 * lines.filter((line) => parts(cellsOf(line, delimiter))).length > lines.length;
  return DELIMITERS.find(isUsual) ?? DELIMITERS[0];
}

function headerAt(head: Cells, at: number, delimiter: string): Header {
  const titles = cellsOf(head[at], delimiter);
  const rows = head
    .slice(at + 1)
    .map((line) => cellsOf(line, delimiter, titles.length))
    .filter((cells) => !isBlank(cells));
  const rowNames = hasRowNames(
    titles,
    rows,
    head.slice(at + 1).some((line) => line.startsWith('"')),
  );
  const sample = rowNames ? rows.map((cells) => cells.slice(1)) : rows;
  return { delimiter, linesAbove: at + 1, titled: true, titles, rowNames, sample };
}

/** The extra cell of every row could also be a remark at its end. Row names are quoted, or count the rows. */
function hasRowNames(titles: Cells, rows: readonly Cells[], quoted: boolean): boolean {
  const longer = rows.filter((cells) => cells.length === titles.length + 1);
  const names = longer.map(([name]) => name.trim());
  const areNames = (quoted && new Set(names).size === names.length) || numbersRows(names);
  const shiftsText = (title: string, at: number): boolean =>
    /^(game|shots|from|to)$/.test(titleOf(title)) && !longer.some((cells) => isNumber(cells[at + 1]));
  return (
    2 * longer.length > rows.length &&
    areNames &&
    longer.some((cells) => cells.at(-1)?.trim()) &&
    !titles.some(shiftsText)
  );
}

function numbersRows(names: Cells): boolean {
  return names.slice(0, 3).every((name, at) => name === String(at + Number(names[0] !== "0")));
}
