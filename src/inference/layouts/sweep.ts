import type { Rules } from "../../naval/rules.js";
import { type Batch, COLUMN_BITS, COLUMN_MASK } from "./batch.js";
import { Reach } from "./reach.js";
import { type Limits, PASS, type Shape, Shapes, WATER } from "./shapes.js";
import { StateTable } from "./state-table.js";

/** Long work that pauses every few milliseconds, so that its caller can look up from it. */
export type Work<Value> = Generator<void, Value>;

/** How big a sweep may grow. */
export interface Bounds {
  readonly bytes: number;
  readonly moves: number;
}

const BATCH_MOVES = 65_536;
const ONLY_PASS = Uint8Array.of(PASS);

/**
 * Every way to lay a fleet while sweeping the board in reading order, as a graph: a layout is a path
 * from the first state to an end. A state is all that the past means for the future: how many cells
 * ahead are closed in each column, and how many ships of each length are left. It does not hold the
 * row, so all rows share one graph, and the answers of a game only forbid some moves on some rows.
 * Unless hits must be covered, nothing matters once the last ship is laid, and that is one state.
 */
export class Sweep {
  readonly shapes: Shapes;
  /** Whether the board's mirror images have the same layouts: true until a shot is fired. */
  readonly symmetric: boolean;
  /** For each column, the states whose next cell is in it. */
  readonly batches: Batch[][];
  /** States are numbered column by column. This has each column's first, then the last state. After it comes a dead end. */
  readonly offsets = [0];
  /** The states between rows that have no ship left to lay. */
  readonly ends: number[] = [];

  /** The state in hand: a byte for each column, one for each length of ship, and one for the vertical ships to spare. */
  private readonly bytes: Uint8Array;
  private readonly limitsVerticals: boolean;
  private readonly endsAtLastShip: boolean;
  private tables: StateTable[];
  private reach: Reach | undefined;
  /** For each column, how many of its states have their moves. */
  private readonly explored: number[];
  private readonly draft: Pick<Batch, "firstMoves" | "shapes" | "targets"> = {
    firstMoves: new Int32Array(BATCH_MOVES + 1),
    shapes: new Uint8Array(BATCH_MOVES),
    targets: new Int32Array(BATCH_MOVES),
  };
  private moves = 0;

  /**
   * One graph serves all `views`: a game's limits, as they are or with the board turned. With `mostVerticals`,
   * only the layouts with at most so many vertical ships are paths.
   */
  constructor(
    readonly rules: Rules,
    views?: readonly Limits[],
    mostVerticals?: number,
  ) {
    const { width, fleet } = rules;
    this.shapes = new Shapes(rules, views);
    this.symmetric = views === undefined;
    this.limitsVerticals = mostVerticals !== undefined;
    this.endsAtLastShip = !views?.[0].hasHits;
    this.reach = views && new Reach(width);
    this.batches = Array.from({ length: width }, () => []);
    this.explored = Array<number>(width).fill(0);

    const { lengths } = this.shapes;
    const words = new Int32Array(
      new ArrayBuffer(4 * Math.ceil((width + lengths.length + Number(this.limitsVerticals)) / 4)),
    );
    this.bytes = new Uint8Array(words.buffer);
    // One table a column, and one more for the last state: small tables stay in the processor's cache.
    this.tables = Array.from({ length: width + 1 }, () => new StateTable(words));
    this.tables[width].intern();
    for (const length of fleet) this.bytes[width + lengths.indexOf(length)]++;
    if (mostVerticals !== undefined) this.bytes[width + lengths.length] = mostVerticals;
    this.tables[0].intern();
  }

  /** Finds every state and move. Returns `false` as soon as there are too many. */
  *explore(bounds: Bounds): Work<boolean> {
    const { width, height } = this.rules;
    const batchStates = Math.floor(BATCH_MOVES / this.shapes.all.length);
    // The cell after the last is visited too, for the ends that are first met there.
    for (let cell = 0; cell < width * height + Number(!this.endsAtLastShip); cell++) {
      const [row, column] = [Math.floor(cell / width), cell % width];
      const states = this.reach?.newAt(row, column) ?? this.foundSince(column);
      for (let first = 0; first < states.length; first += batchStates) {
        this.addBatch(row, column, states.subarray(first, first + batchStates));
        if (this.moves > bounds.moves || this.bytesNeeded() > bounds.bytes) return false;
        yield;
      }
      if (this.reach && row < height) this.passOn(this.reach, row, column);
      if (column === 0) yield;
    }
    this.numberStates();
    return true;
  }

  private foundSince(column: number): Int32Array {
    const first = this.explored[column];
    const states = new Int32Array(this.tables[column].size - first);
    for (let at = 0; at < states.length; at++) states[at] = first + at;
    return states;
  }

  private passOn(reach: Reach, row: number, column: number): void {
    for (const [each, { size }] of this.tables.entries()) reach.reserve(each, size);
    const allowed = this.shapes.allowedAt(row, column);
    for (const batch of this.batches[column]) reach.follow(batch, row, column, allowed);
  }

  /** For the tables, which may be half empty, for the moves, and for the counts that will follow. */
  private bytesNeeded(): number {
    const states = this.tables.reduce((sum, { size }) => sum + size, 0);
    const rowStarts = (this.symmetric ? 4 : 8) * this.rules.height * this.tables[0].size;
    return states * (2 * this.bytes.length + 36) + 5 * this.moves + rowStarts;
  }

  private addBatch(row: number, column: number, states: Int32Array): void {
    const { firstMoves, shapes, targets } = this.draft;
    const needed = this.shapes.neededFrom(row, column);
    const first = this.explored[column];
    for (let at = 0; at < states.length; at++) {
      firstMoves[at + 1] = this.draftMoves(column, states[at], needed, firstMoves[at]);
      if (column === 0 && !this.endsAtLastShip && this.shipsLeft() === 0) this.ends.push(first + at);
    }
    const moves = firstMoves[states.length];
    this.moves += moves;
    this.explored[column] += states.length;
    this.batches[column].push({
      row,
      first,
      firstMoves: firstMoves.slice(0, states.length + 1),
      shapes: shapes.slice(0, moves),
      targets: targets.slice(0, moves),
    });
  }

  /** Writes a state's moves in the draft, and returns where they end. The state stays in hand. */
  private draftMoves(column: number, state: number, needed: Uint8Array, firstMove: number): number {
    const { bytes, tables, draft } = this;
    const { all, lengths } = this.shapes;
    const { width } = this.rules;
    tables[column].load(state);
    let room = 0;
    while (column + room < width && bytes[column + room] === 0) room++;
    const isLastShip = this.endsAtLastShip && this.shipsLeft() === 1;
    const onlyFlat = this.limitsVerticals && bytes[width + lengths.length] === 0;

    const choices = room > 0 ? needed : ONLY_PASS;
    let move = firstMove;
    for (let at = 0; at < choices.length; at++) {
      const shape = all[choices[at]];
      if (onlyFlat && shape.down > 1) break;
      const isShip = choices[at] > WATER;
      if (isShip && (shape.across > room || bytes[width + shape.kind] === 0)) continue;
      let target = width;
      if (!(isShip && isLastShip)) {
        if (isShip) this.lay(shape, column);
        const next = this.advance(column);
        target = (tables[next].intern() << COLUMN_BITS) | next;
        tables[column].load(state);
      }
      draft.shapes[move] = choices[at];
      draft.targets[move++] = target;
    }
    return move;
  }

  private shipsLeft(): number {
    const { width } = this.rules;
    let ships = 0;
    for (let kind = 0; kind < this.shapes.lengths.length; kind++) ships += this.bytes[width + kind];
    return ships;
  }

  private numberStates(): void {
    const { offsets, reach } = this;
    const { width } = this.rules;
    for (const states of this.explored) offsets.push(offsets[offsets.length - 1] + states);
    for (const { targets } of this.batches.flat()) {
      for (let move = 0; move < targets.length; move++) {
        const column = targets[move] & COLUMN_MASK;
        const state = targets[move] >> COLUMN_BITS;
        const rank = reach && column < width ? reach.rankOf(column, state) : state;
        targets[move] =
          rank >= 0 && (column === width || rank < this.explored[column])
            ? offsets[column] + rank
            : offsets[width] + 1;
      }
    }
    this.tables = [];
    this.reach = undefined;
  }

  /** Closes a ship's cells, and those around it that the touching rule keeps clear. */
  private lay({ across, down, kind }: Shape, column: number): void {
    const { width, touching } = this.rules;
    const { bytes } = this;
    const end = column + across;
    bytes[width + kind]--;
    if (down > 1 && this.limitsVerticals) bytes[width + this.shapes.lengths.length]--;
    for (let at = column; at < end; at++) bytes[at] = touching === "allowed" ? down : down + 1;
    if (touching === "allowed") return;
    const beside = touching === "none" ? down + 1 : down;
    // On the left, the sweep has already passed this row.
    if (column > 0) bytes[column - 1] = Math.max(bytes[column - 1], beside - 1);
    if (end < width) bytes[end] = Math.max(bytes[end], beside);
  }

  /** Moves on to the row's next open cell, or to the start of the next row, and returns its column. */
  private advance(from: number): number {
    const { width } = this.rules;
    const { bytes } = this;
    let column = from;
    do {
      if (bytes[column] > 0) bytes[column]--;
      column++;
    } while (column < width && bytes[column] > 0);
    if (column < width) return column;
    if (this.symmetric) this.leanLeft();
    return 0;
  }

  /** Between rows, a state and its mirror image have the same future, so one stands for both. */
  private leanLeft(): void {
    const { bytes } = this;
    let left = 0;
    let right = this.rules.width - 1;
    for (; left < right && bytes[left] === bytes[right]; left++) right--;
    if (bytes[left] >= bytes[right]) return;
    for (; left < right; left++, right--) {
      const depth = bytes[left];
      bytes[left] = bytes[right];
      bytes[right] = depth;
    }
  }
}
