// JSON and pasted scripts, cut into tokens that know their lines. Nothing is ever run.
import { BoardProblem } from "./problem.js";

export interface Token {
  readonly text: string;
  readonly line: number;
  /** Where it starts in the whole text. */
  readonly index: number;
}

const MAX_DEPTH = 20;
/** A comment or a line break, which are captured, or a string, a word or number, or any other character. */
const TOKEN =
  /(\n|\/\/.*|#[ \t].*|\/\*[\s\S]*?(?:\*\/|$))|"(?:[^"\\\n]|\\.){0,2000}"|'[^'\n]{0,2000}'|[\w.+-]+|\S/g;

/** Whether a text holds nested arrays, as JSON or a script does. */
export function hasArrays(text: string): boolean {
  return /\[[ \t]*(?:(?:\/\/|#).{0,200}|\/\*.{0,200}\*\/)?\s{0,200}[["'{]/.test(text);
}

/** Every token but the comments. */
export function* tokensOf(text: string): Generator<Token> {
  let line = 1;
  for (const { 0: token, 1: skipped, index } of text.matchAll(TOKEN)) {
    if (skipped) line += skipped.split("\n").length - 1;
    else yield { text: token, line, index };
  }
}

/** `open` has the brackets that are not yet closed. */
export function checkDepth(open: readonly Token[]): void {
  if (open.length > MAX_DEPTH)
    throw new BoardProblem(
      open[MAX_DEPTH].line,
      `brackets are over ${MAX_DEPTH} deep: give a list of boards`,
    );
}

export function checkClosed(open: readonly Token[]): void {
  const last = open.at(-1);
  if (last)
    throw new BoardProblem(last.line, `a ${last.text} is never closed, so the file may have been cut short`);
}
