import { isCell } from "./cells.js";
import { BoardProblem } from "./problem.js";

/** A line of a file, split into what would be its cells. */
export interface Line {
  readonly line: number;
  readonly cells: readonly string[];
  readonly text: string;
  /** Whether nothing separates its cells. */
  readonly joined: boolean;
}

const MAX_LINE_LENGTH = 10_000;
/** The rules of a drawn or Markdown table. */
const FRAME = /^(?=.*[+|\u2500-\u257f])(?=.*(--|==|[─━═]))[-=+|:\s\u2500-\u257f]+$/;
/** R prints the labels of a matrix as `[,1]` and `[1,]`. */
const R_INDEX = /\[,(\d+)\](?= +\[,|$)|^ *\[(\d+),\](?= +\S)/g;
/** `#` is also a ship's mark, so what follows it must be no row. */
const COMMENT = /^ *(\/[/*]|===|```|# *$|#+ ?[1-9]\d* *$|#+ [^\s#]{2})/;
const LABEL = /^(\d{1,3}|[a-z]{1,2})[:.)]?$/i;

/** Every line but the rules of a table, which go to `onFrame`. */
export function* linesOf(text: string, onFrame?: (line: Line) => void): Generator<Line> {
  let line = 0;
  for (const [whole] of text.matchAll(/(?<=^|\n)[^\n]*/g)) {
    line++;
    if (whole.length > MAX_LINE_LENGTH)
      throw new BoardProblem(line, `the line is over ${MAX_LINE_LENGTH} characters: give each row its own`);
    if (FRAME.test(whole)) onFrame?.(split(whole, line));
    else yield split(whole, line);
  }
}

/** Splits at delimiters if there are any, or else at spaces, or else between all characters. */
export function split(text: string, line: number): Line {
  // Normalising undoes what a word processor does to spaces and to three dots.
  const bare = text
    .normalize("NFKC")
    .replace(/ (# |\/\/ ?)\p{L}{2}.*|\ufeff/gu, "")
    .replace(R_INDEX, "$1$2")
    .replace(/^ *\[(.*)\][,;]? *$/, "$1")
    .replace(/[│┃║]/g, "|");
  const delimited = betweenDelimiters(bare);
  if (delimited) return { line, text, cells: delimited, joined: false };

  const words = (bare.match(/[^\s|]+/g) ?? []).map(unquoted);
  const label = words.length > 1 && LABEL.test(words[0]) ? [words[0].replace(/[:.)]$/, "")] : [];
  const rest = words.slice(label.length);
  const joined = rest.length === 1 && (label.length === 0 || !isCell(rest[0]) || rest[0] === "100");
  return { line, text, cells: [...label, ...(joined ? rest[0] : rest)], joined };
}

export function isComment({ text }: Line): boolean {
  return COMMENT.test(text);
}

/** Without the empty cells at both ends. */
export function trimmed(cells: readonly string[]): readonly string[] {
  return cells.slice(cells.findIndex(Boolean), cells.findLastIndex(Boolean) + 1);
}

function betweenDelimiters(text: string): string[] | undefined {
  const delimiter = [";", "\t", "|", ","].find((one) => text.includes(one));
  if (delimiter === undefined) return undefined;
  const inner = delimiter === "|" ? text.replace(/^ *\|(.*)\| *$/, "$1") : text;
  const cells = inner.split(delimiter).map(unquoted);
  if (delimiter === ";" || delimiter === ",") return cells;
  // A tab may only indent the row or follow its label, and bars may only frame it.
  const holdsWholeRow = trimmed(cells).length <= 2 && cells.filter((cell) => !isCell(cell)).length === 1;
  return holdsWholeRow ? betweenDelimiters(text.replace(/[\t|]/g, " ")) : cells;
}

function unquoted(cell: string): string {
  const text = cell.trim();
  return text.length > 1 && /^["'=]/.test(text) ? text.replace(/^=?["']|["']$/g, "").trim() : text;
}
