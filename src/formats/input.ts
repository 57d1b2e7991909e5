import { createReadStream } from "node:fs";
import { addAbortSignal, type Readable } from "node:stream";

/** The path that means standard input. */
export const STDIN = "-";

const PIECE_BYTES = 1 << 16;

/** What messages call a file that is read. */
export function inputName(path: string): string {
  return path === STDIN ? "standard input" : path;
}

/** A file's bytes. The signal also ends a wait on an idle pipe or terminal. */
export function openInput(path: string, signal?: AbortSignal): AsyncIterable<Buffer> {
  const stream: Readable =
    path === STDIN ? process.stdin : createReadStream(path, { highWaterMark: PIECE_BYTES });
  return signal ? addAbortSignal(signal, stream) : stream;
}
