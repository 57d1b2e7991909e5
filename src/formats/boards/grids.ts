import { formatCount } from "../../input/count.js";
import { MAX_SIDE } from "../../naval/rules.js";
import { BoardProblem, type Drawing, type Row } from "./drawing.js";
import { besideLabels, columnLabels, insideLabels } from "./labels.js";
import { isFiller, isProse, isWaterAmong, type Line, leavesWaterEmpty, linesOf } from "./lines.js";
import { checkSkipped, type OnDoubt } from "./skipped.js";

/** The tallest board, and its labels above and below. */
const MAX_LINES = MAX_SIDE + 2;
/** A big file of another kind, such as results, is refused without being read to its end. */
const MAX_LINES_WITHOUT_BOARD = 100_000;

/** The lines of one board, or of what only looks like one, and the titles that came before them. */
interface Block {
  readonly titles: Line[];
  /** Fillers before the first row that is sure to be one. */
  above: Line[];
  readonly rows: Line[];
}

/** The boards in a text that draws them as grids, with blank lines or titles between them. */
export function* gridsOf(text: string, onDoubt: OnDoubt): Generator<Drawing> {
  let previous: Drawing | undefined;
  let skipped: Line[] = [];
  // The title that ends a block could be its last row, so each board waits for the next block.
  for (const [, block, next] of withNeighbours(blocksOf(text))) {
    skipped = skipped.concat(block.titles);
    const isAlone = skipped.length === 0 && previous === undefined && next === undefined;
    const drawing = isBanner(block.rows) && !isAlone ? undefined : drawingOf(block);
    if (drawing) {
      const { rows } = block;
      const [first, last] = [(block.above[0] ?? rows[0]).order, rows[rows.length - 1].order];
      // Column labels stand between a title and the first row.
      const touches = ({ order }: Line): boolean =>
        order === last + 1 || (order === first - 1 && drawing[0].line <= rows[0].line);
      checkSkipped([...skipped, ...(next?.titles.slice(0, 1) ?? [])], drawing, touches, onDoubt);
      yield drawing;
      [previous, skipped] = [drawing, []];
    } else if (isBanner(block.rows)) skipped.push(block.rows[0]);
    const line = block.rows[0]?.line ?? 0;
    if (line - (previous?.[0].line ?? 0) > MAX_LINES_WITHOUT_BOARD) throw noBoard(line);
  }
  if (previous) checkSkipped(skipped, previous, () => false, onDoubt);
}

function* blocksOf(text: string): Generator<Block> {
  let block: Block = { titles: [], above: [], rows: [] };
  let afterGap = false;
  let start = 0;
  for (const [previous, line, next] of withNeighbours(linesOf(text))) {
    const isTitle = isProse(line, [previous, next]) && !isHeader(line);
    if (block.rows.length > 0 && (isTitle || startsBoard(line, block.rows, afterGap))) {
      yield block;
      [block, start] = [{ titles: [], above: [], rows: [] }, line.line];
    }
    if (line.line - start > MAX_LINES_WITHOUT_BOARD) throw noBoard(line.line);
    const { titles, above, rows } = block;
    afterGap = isGap(line, rows);
    if (isTitle) titles.push(line);
    if (isTitle || afterGap) {
      if (rows.length === 0) block.above = [];
    } else if (rows.length === 0 && isFiller(line)) {
      if (above.length < MAX_LINES) above.push(line);
    } else if (rows.push(line) > MAX_LINES) {
      throw new BoardProblem(
        line.line,
        `the board has over ${MAX_SIDE} rows: put a blank line between boards`,
      );
    }
  }
  if (block.rows.length + block.titles.length > 0) yield block;
}

function startsBoard(line: Line, rows: readonly Line[], afterGap: boolean): boolean {
  if (isGap(line, rows)) return false;
  // Numbered rows show where their board goes on, whatever stands between them.
  if (afterGap) return !(areNumbered(rows) && firstCell(line) === String(rows.length));
  return line.text === rows[0].text && line.text !== rows[rows.length - 1].text && isHeader(line);
}

function isGap(line: Line, rows: readonly Line[]): boolean {
  if (line.cells.length === 0) return true;
  return rows.length > 0 && isFiller(line) && (areNumbered(rows) || !isWaterAmong(line, rows));
}

function areNumbered([header, ...body]: readonly Line[]): boolean {
  const hasCorner = header.cells[0] === "" || body[0]?.cells.length > header.cells.length;
  return isHeader(header) && hasCorner && body.every((line, at) => firstCell(line) === String(at + 1));
}

/** A lone line of one mark, such as `XXXXXXXX`, only sets off the text around it. */
function isBanner(rows: readonly Line[]): boolean {
  return rows.length === 1 && /^\s*(\S)\1{3,}\s*$/.test(rows[0].text);
}

/** A block's board without its labels and margins, unless it has none. */
function drawingOf({ titles, above, rows }: Block): Drawing | undefined {
  if (rows.length === 0 || (rows.length === 1 && isHeader(rows[0]))) return undefined;
  const hasFooter = rows.length > 2 && rows[rows.length - 1].text === rows[0].text;
  const labelled = insideLabels(hasFooter ? rows.slice(0, -1) : rows);
  if (labelled) return labelled;

  const whole = [...above.filter((filler) => isWaterAmong(filler, rows)), ...rows];
  const core = rows.slice(0, rows.findLastIndex((line) => !isFiller(line)) + 1);
  const margins = leavesWaterEmpty(rows) ? (all: readonly Row[]) => all : withoutMargins;
  const halfLabelled = besideLabels(margins(isHeader(rows[0]) ? rows : core));
  if (halfLabelled) return halfLabelled;

  const emptyEdge = [whole[0], whole[whole.length - 1]].find((line) => isFiller(line) && !line.joined);
  if (titles.length > 0 && emptyEdge && whole.length !== emptyEdge.cells.length) {
    throw new BoardProblem(
      emptyEdge.line,
      "this empty row may be water, or a gap beside a title: label the rows and columns, or write 0 for water",
    );
  }
  return margins(whole);
}

function noBoard(line: number): BoardProblem {
  const lines = formatCount(MAX_LINES_WITHOUT_BOARD);
  return new BoardProblem(
    line,
    `${lines} lines have gone by with no board: check that this is the right file`,
  );
}

/** One or two labels alone prove nothing: they are often ships. */
function isHeader({ cells }: Line): boolean {
  return (columnLabels(cells)?.length ?? 0) > 2;
}

function firstCell({ cells }: Line): string | undefined {
  return cells.find((cell) => cell !== "");
}

/** Without the columns at the edges that are empty in every row. Only some rows may have those on the right. */
function withoutMargins(rows: readonly Row[]): readonly Row[] {
  const left = Math.min(...rows.map(({ cells }) => cells.findIndex((cell) => cell !== "")));
  const right = Math.max(...rows.map(({ cells }) => cells.findLastIndex((cell) => cell !== "")));
  return rows.map(({ line, cells }) => ({ line, cells: cells.slice(Math.max(0, left), right + 1) }));
}

function* withNeighbours<Item>(items: Iterable<Item>): Generator<[Item | undefined, Item, Item | undefined]> {
  let [previous, current]: (Item | undefined)[] = [];
  for (const next of items) {
    if (current !== undefined) yield [previous, current, next];
    [previous, current] = [current, next];
  }
  if (current !== undefined) yield [previous, current, undefined];
}
