// A file's text with `\n` for every kind of line ending.
import { textPieces } from "./text-file.js";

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
    yield plain(text.slice(0, text.length - held.length));
  }
  yield plain(held);
}

export async function readText(path: string, maxBytes: number, signal?: AbortSignal): Promise<string> {
  let text = "";
  for await (const piece of plainPieces(path, maxBytes, signal)) text += piece;
  return text;
}

/** Python's `csv` module ends lines with CR CR LF on Windows. `replace` would keep an object for each line ending. */
function plain(text: string): string {
  return ["\r\r\n", "\r\n", "\r"].reduce((rest, ending) => rest.split(ending).join("\n"), text);
}
