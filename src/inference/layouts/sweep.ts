import type { Rules } from "../../naval/rules.js";
import { StateTable } from "./state-table.js";

/** Long work that pauses every few milliseconds, so that its caller can look up from it. */
export type Work<Value> = Generator<void, Value>;

/** What may start on a cell: a ship, so many cells across and down, or water. */
export interface Shape {
  readonly across: number;
  readonly down: number;
  /** Which of the fleet's different lengths it is. */
  readonly kind: number;
}

/** Consecutive states of one column, and their moves. */
export interface Batch {
  /** The first row on which they can occur. */
  readonly row: number;
  /** The place of the first among the states of its column. */
  readonly first: number;
  /** The moves of its nth state run from `firstMoves[n]` up to `firstMoves[n + 1]`. */
  readonly firstMoves: Int32Array;
  /** For each move, the shape that it lays and the state that it leads to. */
  readonly shapes: Uint8Array;
  readonly targets: Int32Array;
}

/** How big a sweep may grow. */
export interface Bounds {
  readonly bytes: number;
  readonly moves: number;
}

const WATER: Shape = { across: 0, down: 0, kind: -1 };
const BATCH_MOVES = 65_536;
/** While states are being found, a target holds its column in this many low bits. */
const COLUMN_BITS = 7;

/**
 * Every way to lay a fleet while sweeping the board in reading order, as a graph: a layout is a path
 * from the first state to the last. A state is all that the past means for the future: how many cells
 * ahead are closed in each column, and how many ships of each length are left. It does not hold the
 * row, so all rows share one graph. Once the last ship is laid nothing matters, and that is one state.
 */
export class Sweep {
  /** From the flattest to the tallest, as are each state's moves. */
  readonly shapes: readonly Shape[];
  /** For each column, the states whose next cell is in it. */
  readonly batches: Batch[][];
  /** States are numbered column by column. This has each column's first, then the last state. */
  readonly offsets = [0];

  /** The state in hand: a byte for each column, then one for each length of ship. */
  private readonly bytes: Uint8Array;
  private tables: StateTable[];
  private readonly draft: Pick<Batch, "firstMoves" | "shapes" | "targets"> = {
    firstMoves: new Int32Array(BATCH_MOVES + 1),
    shapes: new Uint8Array(BATCH_MOVES),
    targets: new Int32Array(BATCH_MOVES),
  };
  private moves = 0;

  constructor(readonly rules: Rules) {
    const { width, fleet } = rules;
    const lengths = [...new Set(fleet)];
    const ships = lengths.flatMap((length, kind) => [
      { across: length, down: 1, kind },
      ...(length > 1 ? [{ across: 1, down: length, kind }] : []),
    ]);
    this.shapes = [WATER, ...ships.sort((a, b) => a.down - b.down)];
    this.batches = Array.from({ length: width }, () => []);

    const words = new Int32Array(new ArrayBuffer(4 * Math.ceil((width + lengths.length) / 4)));
    this.bytes = new Uint8Array(words.buffer);
    // One table a column, and one more for the last state: small tables stay in the processor's cache.
    this.tables = Array.from({ length: width + 1 }, () => new StateTable(words));
    this.tables[width].intern();
    for (const length of fleet) this.bytes[width + lengths.indexOf(length)]++;
    this.tables[0].intern();
  }

  /** Finds every state and move. Returns `false` as soon as there are too many. */
  *explore(bounds: Bounds): Work<boolean> {
    const { width, height } = this.rules;
    const batchStates = Math.floor(BATCH_MOVES / this.shapes.length);
    const explored = Array<number>(width).fill(0);
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const found = this.tables[column].size;
        for (let first = explored[column]; first < found; first += batchStates) {
          this.batches[column].push(this.batchOf(row, column, first, Math.min(batchStates, found - first)));
          if (this.moves > bounds.moves || this.bytesNeeded() > bounds.bytes) return false;
          yield;
        }
        explored[column] = found;
      }
    }
    this.numberStates();
    return true;
  }

  /** How many of the shapes stay on the board when they start on this row. */
  shapesFitting(row: number): number {
    return this.shapes.filter(({ down }) => row + down <= this.rules.height).length;
  }

  /** For the tables, which may be half empty, for the moves, and for the counts that will follow. */
  private bytesNeeded(): number {
    const states = this.tables.reduce((sum, { size }) => sum + size, 0);
    return (
      states * (2 * this.bytes.length + 36) + 5 * this.moves + 4 * this.rules.height * this.tables[0].size
    );
  }

  private batchOf(row: number, column: number, first: number, count: number): Batch {
    const { firstMoves, shapes, targets } = this.draft;
    const fitting = this.shapesFitting(row);
    for (let at = 0; at < count; at++) {
      firstMoves[at + 1] = this.draftMoves(column, first + at, fitting, firstMoves[at]);
    }
    const moves = firstMoves[count];
    this.moves += moves;
    return {
      row,
      first,
      firstMoves: firstMoves.slice(0, count + 1),
      shapes: shapes.slice(0, moves),
      targets: targets.slice(0, moves),
    };
  }

  /** Writes a state's moves in the draft, and returns where they end. */
  private draftMoves(column: number, state: number, fitting: number, firstMove: number): number {
    const { bytes, tables, draft } = this;
    const { width } = this.rules;
    tables[column].load(state);
    let room = 0;
    while (column + room < width && bytes[column + room] === 0) room++;
    let shipsLeft = 0;
    for (let at = width; at < bytes.length; at++) shipsLeft += bytes[at];

    let move = firstMove;
    for (let index = 0; index < fitting; index++) {
      const shape = this.shapes[index];
      const isShip = index > 0;
      if (isShip && (shape.across > room || bytes[width + shape.kind] === 0)) continue;
      let target = width;
      if (!isShip || shipsLeft > 1) {
        if (isShip) this.lay(shape, column);
        const next = this.advance(column);
        target = (tables[next].intern() << COLUMN_BITS) | next;
        tables[column].load(state);
      }
      draft.shapes[move] = index;
      draft.targets[move++] = target;
    }
    return move;
  }

  private numberStates(): void {
    const { offsets } = this;
    for (const { size } of this.tables.slice(0, -1)) offsets.push(offsets[offsets.length - 1] + size);
    this.tables = [];
    for (const { targets } of this.batches.flat()) {
      for (let move = 0; move < targets.length; move++) {
        targets[move] = offsets[targets[move] & ((1 << COLUMN_BITS) - 1)] + (targets[move] >> COLUMN_BITS);
      }
    }
  }

  /** Closes a ship's cells, and those around it that the touching rule keeps clear. */
  private lay({ across, down, kind }: Shape, column: number): void {
    const { width, touching } = this.rules;
    const { bytes } = this;
    const end = column + across;
    bytes[width + kind]--;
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
    this.leanLeft();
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
