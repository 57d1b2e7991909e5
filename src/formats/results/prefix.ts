import { open } from "node:fs/promises";
import type { Fragment } from "../csv/row-buffer.js";
import { rowsOf } from "../csv/rows.js";
import { cannotResume, rowDifference } from "../resume-refusal.js";
import type { Columns, ResultsWriter } from "./writer.js";

/** Whole games that a file already holds, and the byte at which they end. */
export interface StoredGames {
  readonly first: number;
  readonly count: number;
  readonly strategies: readonly Columns[];
  readonly end: number;
}

const BLOCK_BYTES = 1 << 20;
const MAX_BLOCK_GAMES = 8192;

/**
 * Reads back what a run has written so far. This is the writer's inverse, not a CSV reader: to be
 * continued byte for byte, a file must hold exactly what this writer would have written, or the start of
 * that. Anything else is refused with its cause, and a torn last game is left out.
 */
export async function* storedGames(
  path: string,
  writer: ResultsWriter,
  first: number,
): AsyncGenerator<StoredGames> {
  const file = await open(path);
  try {
    const buffer = Buffer.alloc(BLOCK_BYTES);
    const blockAt = async (position: number): Promise<Buffer> =>
      buffer.subarray(0, (await file.read(buffer, 0, BLOCK_BYTES, position)).bytesRead);

    const header = Buffer.from(writer.header);
    const head = (await blockAt(0)).subarray(0, header.length);
    if (!head.equals(header.subarray(0, head.length))) {
      throw cannotResume(path, "its header is not that of a results file in this --csv-style");
    }
    let [end, game] = [header.length, first];
    for (;;) {
      const rows = new RowMatcher(await blockAt(end), writer);
      const { count, strategies, bytes } = rows.games(game);
      if (rows.mismatch !== undefined) {
        const line = 2 + (game + count - first) * strategies.length + rows.mismatch;
        throw cannotResume(`${path} line ${line}`, rows.explain(game + count));
      }
      if (count === 0) return;
      end += bytes;
      yield { first: game, count, strategies, end };
      game += count;
    }
  } finally {
    await file.close();
  }
}

class RowMatcher {
  /** The index of the strategy whose row is not what was expected, once there is one. */
  mismatch: number | undefined;

  private at = 0;
  private rowStart = 0;
  private torn = false;

  constructor(
    private readonly block: Buffer,
    private readonly writer: ResultsWriter,
  ) {}

  /** The whole games at the start of the block. */
  games(first: number): { count: number; strategies: Columns[]; bytes: number } {
    const room = Math.min(MAX_BLOCK_GAMES, Math.ceil(this.block.length / this.writer.names.length));
    const columns = this.writer.names.map(() => ({
      shots: new Uint16Array(room),
      attempts: new Int32Array(room),
      results: new Uint8Array(room),
    }));
    let [count, bytes] = [0, 0];
    while (
      count < room &&
      columns.every((into, strategy) => this.row(first + count, strategy, into, count))
    ) {
      count++;
      bytes = this.at;
    }
    const strategies = columns.map(({ shots, attempts, results }) => ({
      shots: shots.subarray(0, count),
      attempts: attempts.subarray(0, count),
      results: results.subarray(0, count),
    }));
    return { count, strategies, bytes };
  }

  /** Says which cell of the row that did not match is another run's. */
  explain(game: number): string {
    const { writer } = this;
    const delimiter = String.fromCharCode(writer.delimiter.bytes[0]);
    const rowsIn = (bytes: Uint8Array): string[][] => rowsOf(Buffer.from(bytes).toString(), delimiter);
    const one = { shots: Uint16Array.of(1), attempts: Int32Array.of(1), results: Uint8Array.of(0) };
    const ones = writer.names.map(() => one);
    const expected = rowsIn(writer.rows(game, ones))[this.mismatch ?? 0];
    const [found = []] = rowsIn(this.block.subarray(this.rowStart, this.rowStart + 10_000));
    const columns = { seed: 5, placement: 6, rules: 7, strategy: 1, game: 0 };
    return rowDifference(found, expected, Object.entries(columns));
  }

  private row(game: number, strategy: number, into: Columns, index: number): boolean {
    const { names, delimiter, endings } = this.writer;
    this.rowStart = this.at;
    if (this.integer() === game && this.takes(names[strategy])) {
      const shots = this.integer();
      if (shots > 0 && shots <= 0xffff && this.takes(delimiter)) {
        const attempts = Math.max(0, this.integer());
        const result = endings.findIndex((ending) => this.takes(ending));
        into.shots[index] = shots;
        into.attempts[index] = attempts;
        into.results[index] = result;
        if (result >= 0) return true;
      }
    }
    if (!this.torn) this.mismatch = strategy;
    return false;
  }

  /** -1 where there are no digits. */
  private integer(): number {
    const { block } = this;
    const start = this.at;
    let value = 0;
    while (block[this.at] >= 48 && block[this.at] <= 57) value = 10 * value + block[this.at++] - 48;
    this.noteEnd(this.at);
    return this.at > start ? value : -1;
  }

  private takes({ bytes }: Fragment): boolean {
    for (let at = 0; at < bytes.length; at++) {
      if (this.block[this.at + at] === bytes[at]) continue;
      this.noteEnd(this.at + at);
      return false;
    }
    this.at += bytes.length;
    return true;
  }

  /** After a power cut, a file may end in zeros where its last rows should be. */
  private noteEnd(at: number): void {
    if (
      at >= this.block.length ||
      (this.block[at] === 0 && this.block.subarray(at).every((byte) => byte === 0))
    ) {
      this.torn = true;
    }
  }
}
