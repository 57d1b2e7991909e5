// A file's text with `\n` for every kind of line ending.
import { textPieces } from "./text-file.js";

/** Python's `csv` module ends its lines with CR CR LF on Windows. */
const LINE_ENDING = /\r(\r?\n)?/g;

export async function* plainPieces(
  path: string,
  maxBytes?: number,
  signal?: AbortSignal,
): AsyncGenerator<string> {
  let held = "";
  for await (const piece of textPieces(path, maxBytes, signal)) {
    const text = held + piece;
    // The rest of a line ending may be in the next piece.
    held = text.slice(-2).match(/\r*$/)?.[0] ?? "";
    yield text.slice(0, text.length - held.length).replace(LINE_ENDING, "\n");
  }
  yield held.replace(LINE_ENDING, "\n");
}

export async function readText(path: string, maxBytes: number, signal?: AbortSignal): Promise<string> {
  let text = "";
  for await (const piece of plainPieces(path, maxBytes, signal)) text += piece;
  return text;
}
