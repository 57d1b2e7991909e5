import { writeSync } from "node:fs";

const FLOOD_BYTES = 1_000_000;
/** More than the parent shows. Past this, printing costs the module no time. */
const SENT_BYTES = 200_000;
const STDOUT = 1;

/**
 * Writes all of a module's printing at once: queued, a flood would fill memory. Printing throws after
 * 1 MB in one game. `gameMark` changes with each game.
 */
export function limitPrinting(gameMark: () => number): void {
  let sent = 0;
  let mark: number | undefined;
  let bytesInGame = 0;

  function write(text: string | Uint8Array, ...rest: unknown[]): boolean {
    if (mark !== gameMark()) [mark, bytesInGame] = [gameMark(), 0];
    bytesInGame += text.length;
    if (bytesInGame > FLOOD_BYTES) {
      mark = undefined;
      throw new Error("the strategy printed more than 1 MB in one game");
    }
    try {
      if (sent < SENT_BYTES) sent += writeSync(STDOUT, Buffer.from(text).subarray(0, SENT_BYTES));
    } catch {
      // The pipe is closed or full, which is no fault of the strategy's.
    }
    const done = rest.at(-1);
    if (typeof done === "function") done();
    return true;
  }

  process.stdout.write = write;
  process.stderr.write = write;
  // The usual console swallows a stream's errors, and so would let a flood go on.
  globalThis.console = new console.Console({
    stdout: process.stdout,
    stderr: process.stderr,
    ignoreErrors: false,
  });
}
