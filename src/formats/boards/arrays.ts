import { quote } from "../../input/errors.js";
import { MAX_SIDE } from "../../naval/rules.js";
import { BoardProblem, type Drawing, isCell, isWord, type Row } from "./drawing.js";
import { cut } from "./lines.js";
import type { OnDoubt } from "./skipped.js";

const MAX_DEPTH = 20;
const MAX_ROW_LENGTH = 1000;
/** A comment, a string, a word or number, or any other character. */
const TOKEN =
  /\/\/.*|#[ \t].*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.){0,2000}"|'[^'\n]{0,2000}'|[\w.+-]+|[^ \t]/g;

/** Whether a text holds nested arrays, as JSON or a script does. */
export function hasArrays(text: string): boolean {
  return /\[[ \t]*(?:(?:\/\/|#).{0,200}|\/\*.{0,200}\*\/)?\s{0,200}[["'{]/.test(text);
}

/** The boards among a text's arrays. What stands around them, such as `var plateau =`, is skipped, and nothing is run. */
export function* arraysOf(text: string, onDoubt: OnDoubt): Generator<Drawing> {
  yield* within(new Tokens(text, onDoubt), "", 0);
}

class Tokens {
  line = 1;
  private readonly pattern = new RegExp(TOKEN);

  private checkedLine = 0;

  constructor(
    private readonly text: string,
    private readonly onDoubt: OnDoubt,
  ) {}

  /** Reports the last token's line, outside all brackets, if it is a row of cells. */
  checkLooseLine(token: string): void {
    if (this.checkedLine === this.line) return;
    this.checkedLine = this.line;
    const start = this.pattern.lastIndex - token.length;
    const line = cut(this.text.slice(start, start + MAX_ROW_LENGTH).split("\n", 1)[0], this.line);
    const { cells } = line;
    if (cells.length > 2 && cells.every(isCell) && !isWord(line.text)) this.onDoubt(line);
  }

  /** The next token that is no comment, or `""` at the end. */
  next(): string {
    for (;;) {
      const token = this.pattern.exec(this.text)?.[0];
      if (token === undefined) {
        this.pattern.lastIndex = this.text.length;
        return "";
      }
      if (token === "\n") this.line++;
      else if (token.startsWith("/*")) this.line += token.split("\n").length - 1;
      else if (token.length === 1 ? token.trim() !== "" : !/^(\/\/|#)/.test(token)) return token;
    }
  }
}

/** Looks for arrays up to the end of an object, or of the text. */
function* within(tokens: Tokens, closer: string, depth: number): Generator<Drawing> {
  const { line } = tokens;
  checkDepth(line, depth);
  for (let token = tokens.next(); token !== closer; token = tokens.next()) {
    if (token === "") throw unclosed(line, "{");
    if (depth === 0) tokens.checkLooseLine(token);
    if (token === "]") throw new BoardProblem(tokens.line, "a ] closes nothing: check the brackets");
    if (token === "[") yield* array(tokens, depth + 1);
    if (token === "{") yield* within(tokens, "}", depth + 1);
  }
}

/** Reads an array after its `[`. It yields the boards that it is or holds, or returns the row that it is. */
function* array(tokens: Tokens, depth: number): Generator<Drawing, Row | undefined> {
  const { line } = tokens;
  checkDepth(line, depth);
  const values: { line: number; text: string }[] = [];
  const rows: Row[] = [];
  let holdsBoards = false;
  for (let token = tokens.next(), last = ","; token !== "]"; last = token, token = tokens.next()) {
    if (token === "") throw unclosed(line, "[");
    if (token === "[" || token === "{") {
      const row = yield* token === "[" ? array(tokens, depth + 1) : within(tokens, "}", depth + 1);
      if (row) rows.push(row);
      else holdsBoards = true;
    } else if (token !== "," || last === ",") {
      values.push({ line: tokens.line, text: textOf(token, tokens.line) });
    }
    if (Number(values.length > 0) + Number(rows.length > 0) + Number(holdsBoards) > 1) {
      throw new BoardProblem(
        tokens.line,
        "an array mixes cells, rows or boards: check its brackets and commas",
      );
    }
    if (values.length + rows.length > MAX_SIDE) {
      throw new BoardProblem(line, `an array has over ${MAX_SIDE} cells or rows: use a smaller board`);
    }
  }

  const spellsRows = 2 * values.filter(({ text }) => isSpelledRow(text)).length > values.length;
  if (spellsRows) yield values.map(({ line, text }) => cut(text, line));
  else if (rows.length > 0) yield rows;
  else if (!holdsBoards) return { line, cells: values.map(({ text }) => text) };
  return undefined;
}

function textOf(token: string, line: number): string {
  if (token === ",") return "";
  if (/^["']./.test(token)) return token.slice(1, -1).trim();
  if (isCell(token) || /^-?[\d.]+$/.test(token)) return token;
  throw new BoardProblem(
    line,
    `${quote(token)} is no cell: write plain values, as a script is read and never run, or name water with --water`,
  );
}

/** A whole row in one string, like `"..XX."`, and not a name, a negative code or a position. */
function isSpelledRow(text: string): boolean {
  return (
    !isCell(text) && !/^(-\d|[A-Z][1-9]0?)$/.test(text) && !(isWord(text) && /^\p{L}[\p{Ll} -]+$/u.test(text))
  );
}

function checkDepth(line: number, depth: number): void {
  if (depth > MAX_DEPTH)
    throw new BoardProblem(line, `brackets are over ${MAX_DEPTH} deep: give a list of boards`);
}

function unclosed(line: number, bracket: string): BoardProblem {
  return new BoardProblem(
    line,
    `a ${bracket} is never closed, so the file may have been cut short: complete it`,
  );
}
