// The results CSV, as a run writes it and as it reads it back to resume.

import { HUNDREDTHS } from "../../analysis/moments.js";
import type { Grouping } from "../../analysis/units.js";
import { FaultLimit } from "../../naval/fault-limit.js";
import { CONCEDED, RESULTS, WON } from "../../naval/referee.js";
import { EXCESS, Fragments, GameNumber, MAX_DIGITS, putByte, putInteger } from "../csv/row-buffer.js";
import { rowsOf } from "../csv/rows.js";
import type { CsvStyle } from "../csv/writer.js";
import { csvCell, csvTable } from "../csv/writer.js";
import type { Block, Columns, GamesFormat, Settings, StoredBlock } from "../games-file.js";
import { cannotResume, mapColumns, rowDifference } from "../games-file.js";

const TITLES = ["game", "strategy", "shots", "attempts", "result", "seed", "placement", "rules"];
/** Those that tell another run's row from a damaged one. */
const TELLING = ["seed", "placement", "rules", "strategy", "game", "spec", "boards"];

/** The columns after the first eight. Each is written only if it is given. */
interface Extras {
  readonly specs?: readonly string[];
  readonly last?: "adjusted" | "drew" | Grouping["boards"];
}

/** What a format is made from. It is plain data, so that another thread can make the same. */
export type ResultsRecipe = ConstructorParameters<typeof ResultsFormat>;

/** A column that changes from row to row. No run needs two. */
interface LastColumn {
  readonly title: string;
  /** Puts the cell of the game at index `at`, and returns where it ends. */
  put(view: DataView, end: number, columns: Columns, at: number, game: number, decimal: number): number;
  /** Reads back what it has to keep of a cell's text. */
  keep?(text: string, into: Required<Columns>, at: number): void;
}

const MAX_LAST_BYTES = 32;
const [MINUS, ZERO, NEWLINE] = Buffer.from("-0\n");

/** Like `3 of 7`: which of the different given boards. */
function boardsColumn({ rotation, count }: NonNullable<Grouping["boards"]>): LastColumn {
  const ofAll = new Fragments([` of ${count}`]);
  return {
    title: "boards",
    put: (view, end, _, __, game) =>
      ofAll.put(view, putInteger(view, end, rotation[game % rotation.length] + 1)),
  };
}

const ADJUSTED: LastColumn = {
  title: "adjusted",
  put(view, end, { adjusted }, at, _, decimal) {
    const value = adjusted?.[at] ?? 0;
    const size = Math.abs(value);
    const point = putInteger(
      view,
      value < 0 ? putByte(view, end, MINUS) : end,
      Math.floor(size / HUNDREDTHS),
    );
    const tenths = putByte(view, putByte(view, point, decimal), ZERO + (Math.floor(size / 10) % 10));
    return putByte(view, tenths, ZERO + (size % 10));
  },
  keep(text, { adjusted }, at) {
    adjusted[at] = Number(text.replace(/[.,]/, ""));
  },
};

const DREW: LastColumn = {
  title: "drew",
  put: (view, end, { undrawn }, at) => putByte(view, end, ZERO + 1 - (undrawn?.[at] ?? 0)),
  keep(text, { undrawn }, at) {
    undrawn[at] = Number(text === "0");
  },
};

const BLOCK_BYTES = 1 << 20;
const MAX_BLOCK_GAMES = 8192;
/** Memory costs nothing until it is written, and a second speller would be slower than the first. */
const ROOM = { bytes: 1 << 20, timesNeeded: 8 };

/** In longer calls V8 would keep to the code that it compiles in mid-loop, which holds no constants. */
const GAMES_A_CALL = 64;

/** One row for each game and strategy. Each distinct text is quoted once, and only numbers are spelled per row. */
export class ResultsFormat implements GamesFormat {
  readonly unit = "game";
  readonly header: string;
  readonly titles: readonly string[];
  readonly names: Fragments;
  /** By strategy and result, the text after `attempts`: to the end of the row, or to the last column. */
  readonly endings: Fragments;
  readonly last: LastColumn | undefined;
  readonly recipe: ResultsRecipe;
  private readonly longestGame: number;
  private text = new ArrayBuffer(0);
  private speller: Speller | undefined;

  constructor(
    names: readonly string[],
    { seed, placement, rules }: Settings,
    readonly style: CsvStyle,
    private readonly firstGame = 0,
    extras: Extras = {},
  ) {
    this.recipe = [names, { seed, placement, rules }, style, firstGame, extras];
    const { specs, last: kind } = extras;
    const last = kind === "adjusted" ? ADJUSTED : kind === "drew" ? DREW : kind && boardsColumn(kind);
    const { delimiter } = style;
    const cells = (values: readonly string[]): string =>
      values.map((value) => delimiter + csvCell(value, style)).join("");
    const settings = cells([seed, placement, rules]);
    this.titles = [...TITLES, ...(specs ? ["spec"] : []), ...(last ? [last.title] : [])];
    this.header = csvTable(this.titles, [], style);
    this.names = new Fragments(names.map((name) => cells([name]) + delimiter));
    this.endings = new Fragments(
      names.flatMap((_, at) => {
        const ending = settings + cells(specs ? [specs[at]] : []) + (last ? delimiter : "\n");
        return RESULTS.map((result) => delimiter + result + ending);
      }),
    );
    this.last = last;
    const longestRow =
      3 * MAX_DIGITS +
      this.names.longest +
      delimiter.length +
      this.endings.longest +
      (last ? MAX_LAST_BYTES : 0);
    this.longestGame = names.length * longestRow;
  }

  /** By game and then by strategy. A game that was not played has no row. */
  rows(games: Omit<Block, "group">): Uint8Array {
    if (!this.speller || games.count > this.gamesIn(this.text.byteLength)) {
      this.text = new ArrayBuffer(Math.max(ROOM.bytes, ROOM.timesNeeded * games.count * this.longestGame));
      this.speller = spellerOf(this, this.text);
    }
    return new Uint8Array(this.text, 0, this.speller(games, 0));
  }

  /** How many games' rows are sure to fit, with the last word's excess. */
  gamesIn(bytes: number): number {
    return Math.floor((bytes - EXCESS) / this.longestGame);
  }

  async *stored(path: string): AsyncGenerator<StoredBlock> {
    // Loaded late, since few runs resume.
    const file = await (await import("node:fs/promises")).open(path);
    try {
      const buffer = Buffer.alloc(BLOCK_BYTES);
      const blockAt = async (position: number): Promise<Buffer> =>
        buffer.subarray(0, (await file.read(buffer, 0, BLOCK_BYTES, position)).bytesRead);
      const header = Buffer.from(this.header);
      const head = (await blockAt(0)).subarray(0, header.length);
      if (!head.equals(header.subarray(0, head.length)))
        throw cannotResume(path, "its header is not that of this run's results, in this --csv-style");
      const matcher = new RowMatcher(this);
      for (let [end, first] = [header.length, this.firstGame]; ; ) {
        const { count, scores, bytes } = matcher.games(await blockAt(end), first);
        if (count === 0 && matcher.mismatch === undefined) return;
        if (count === 0) throw cannotResume(`${path} line ${matcher.line}`, matcher.explain(first));
        end += bytes;
        yield { group: 0, first, count, scores, end };
        first += count;
      }
    } finally {
      await file.close();
    }
  }
}

/** Puts some games' rows from a byte on, and returns where they end. */
type Speller = (games: Omit<Block, "group">, start: number) => number;

/** A closure: V8 compiles what it holds into the loop as constants, provided that they are read before the loop. */
export function spellerOf(format: ResultsFormat, text: ArrayBufferLike): Speller {
  const { names, endings, last, style } = format;
  const [delimiter, decimal] = Buffer.from(style.delimiter + style.decimal);
  const held = {
    results: RESULTS.length,
    names,
    endings,
    last,
    delimiter,
    view: new DataView(text),
    game: new GameNumber(),
  };
  function putRows(
    first: number,
    from: number,
    to: number,
    scores: readonly Columns[],
    start: number,
  ): number {
    const { results, names, endings, last, delimiter, view, game } = held;
    let end = start | 0;
    for (let at = from | 0; at < to; at++) {
      game.set(first + at);
      for (let strategy = 0; strategy < scores.length; strategy++) {
        const columns = scores[strategy];
        const result = columns.results[at];
        if (result === CONCEDED) continue;
        const attempts = columns.attempts[at];
        end = game.put(view, end);
        end = names.put(view, end, strategy);
        end = putInteger(view, end, columns.shots[at]);
        end = putByte(view, end, delimiter);
        if (attempts > 0) end = putInteger(view, end, attempts);
        end = endings.put(view, end, strategy * results + result);
        if (last) end = putByte(view, last.put(view, end, columns, at, first + at, decimal), NEWLINE);
      }
    }
    return end;
  }
  // Scores come in many shapes, and V8 is quick with only a few.
  const alike = ({ shots, attempts, results, adjusted, undrawn }: Columns): Columns => ({
    shots,
    attempts,
    results,
    adjusted,
    undrawn,
  });
  return ({ first, count, scores }, start) => {
    const columns = scores.map(alike);
    let end = start;
    for (let from = 0; from < count; from += GAMES_A_CALL)
      end = putRows(first, from, Math.min(count, from + GAMES_A_CALL), columns, end);
    return end;
  };
}

class RowMatcher {
  /** The index of the strategy whose row is not what was expected, once there is one. */
  mismatch: number | undefined;
  /** The line that is being read. */
  line = 2;
  private gameLine = 2;
  /** For each strategy, its faults. After too many it has no more rows. */
  private readonly limits: FaultLimit[];
  private readonly delimiter: Uint8Array;
  private block: Buffer = Buffer.alloc(0);
  private at = 0;
  private rowStart = 0;
  private torn = false;
  private readonly scratch = new Uint8Array(MAX_LAST_BYTES + EXCESS);

  constructor(private readonly format: ResultsFormat) {
    this.limits = format.names.bytes.map(() => new FaultLimit());
    this.delimiter = Buffer.from(format.style.delimiter);
  }

  /** The whole games at the start of a block. */
  games(block: Buffer, first: number): { count: number; scores: Columns[]; bytes: number } {
    const { limits } = this;
    const { last } = this.format;
    [this.block, this.at, this.torn, this.mismatch, this.line] = [block, 0, false, undefined, this.gameLine];
    const room = Math.min(MAX_BLOCK_GAMES, Math.ceil(block.length / limits.length));
    const columns = limits.map(() => ({
      shots: new Uint16Array(room),
      attempts: new Int32Array(room),
      results: new Uint8Array(room),
      adjusted: new Int32Array(last === ADJUSTED ? room : 0),
      undrawn: new Uint8Array(last === DREW ? room : 0),
    }));
    let [count, bytes] = [0, 0];
    while (
      count < room &&
      columns.every((into, strategy) => this.row(first + count, strategy, into, count)) &&
      this.at > bytes
    ) {
      for (let strategy = 0; strategy < columns.length; strategy++)
        limits[strategy].add(columns[strategy].results[count]);
      count++;
      bytes = this.at;
      this.gameLine = this.line;
    }
    const scores = columns.map((all) =>
      mapColumns([all], (name) => (all[name].length > 0 ? all[name].subarray(0, count) : undefined)),
    );
    return { count, scores, bytes };
  }

  /** Says which cell of the row that did not match is another run's. */
  explain(game: number): string {
    const { format } = this;
    const rowsIn = (bytes: Uint8Array): string[][] =>
      rowsOf(Buffer.from(bytes).toString(), format.style.delimiter);
    const one = { shots: Uint16Array.of(1), attempts: Int32Array.of(1), results: Uint8Array.of(WON) };
    const expected = rowsIn(format.rows({ first: game, count: 1, scores: this.limits.map(() => one) }))[
      this.mismatch ?? 0
    ];
    const [found = []] = rowsIn(this.block.subarray(this.rowStart, this.rowStart + 10_000));
    return rowDifference(
      found,
      expected,
      TELLING.map((title) => [title, format.titles.indexOf(title)]),
    );
  }

  private row(game: number, strategy: number, into: Required<Columns>, index: number): boolean {
    const { names, endings } = this.format;
    if (this.limits[strategy].reached) {
      into.results[index] = CONCEDED;
      return true;
    }
    this.rowStart = this.at;
    if (this.integer() === game && this.takes(names.bytes[strategy])) {
      const shots = this.integer();
      if (shots > 0 && shots <= 0xffff && this.takes(this.delimiter)) {
        into.shots[index] = shots;
        into.attempts[index] = Math.max(0, this.integer());
        const result = RESULTS.findIndex((_, code) =>
          this.takes(endings.bytes[strategy * RESULTS.length + code]),
        );
        into.results[index] = result;
        if (result >= 0 && this.lastCell(game, into, index)) {
          this.line++;
          return true;
        }
      }
    }
    if (!this.torn) this.mismatch = strategy;
    return false;
  }

  /** Whether the row ends as it would have been written, with the value that it has. */
  private lastCell(game: number, into: Required<Columns>, index: number): boolean {
    const { block, scratch } = this;
    const { last, style } = this.format;
    if (!last) return true;
    let end = this.at;
    while (block[end] > NEWLINE) end++;
    this.noteEnd(end);
    last.keep?.(block.toString("latin1", this.at, end), into, index);
    const length = last.put(new DataView(scratch.buffer), 0, into, index, game, style.decimal.charCodeAt(0));
    const isSame = block[end] === NEWLINE && block.compare(scratch, 0, length, this.at, end) === 0;
    this.at = end + 1;
    return isSame;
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

  private takes(bytes: Uint8Array): boolean {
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
