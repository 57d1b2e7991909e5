import { cellsOf, placesOf } from "./place.js";
import { makePosition, parsePosition } from "./position.js";

/** A cell's number: `row * width + column`. */
export type Cell = number;

type Step = readonly [down: number, right: number];
const SIDES: readonly Step[] = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];
const CORNERS: readonly Step[] = [
  [-1, 1],
  [1, 1],
  [1, -1],
  [-1, -1],
];

/** The geometry of a board. It knows nothing of any game. */
export class Grid {
  /** How many cells there are. */
  readonly size: number;
  /** Every cell, in reading order. */
  readonly cells: readonly Cell[];
  /**
   * For hot loops: the cells north, east, south and west of `cell` are at `4 * cell` and the three
   * entries after. Past an edge stands `cell` itself, so that no test is needed.
   */
  readonly sides: Int16Array;

  // Built on first use, since most grids need none of them.
  private positions: readonly string[] | undefined;
  private neighbourLists: readonly (readonly Cell[])[] | undefined;
  private readonly placesByLength = new Map<number, readonly (readonly Cell[])[]>();

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.size = width * height;
    this.cells = Array.from({ length: this.size }, (_, cell) => cell);
    this.sides = new Int16Array(4 * this.size).map((_, at) => {
      const side = SIDES[at & 3];
      return this.step(at >> 2, side[0], side[1]) ?? at >> 2;
    });
  }

  row(cell: Cell): number {
    return Math.floor(cell / this.width);
  }

  column(cell: Cell): number {
    return cell % this.width;
  }

  /** The cell at a row and column, both from 0, or `undefined` off the grid. */
  at(row: number, column: number): Cell | undefined {
    const inside = row >= 0 && row < this.height && column >= 0 && column < this.width;
    return inside ? row * this.width + column : undefined;
  }

  /** The cell some rows down and columns right of another, or `undefined` off the grid. */
  step(cell: Cell, down: number, right: number): Cell | undefined {
    return this.at(this.row(cell) + down, this.column(cell) + right);
  }

  /** The cells north, east, south and west, in that order, that are on the grid. */
  neighbours(cell: Cell): readonly Cell[] {
    this.neighbourLists ??= this.cells.map((each) => this.reached(each, SIDES));
    return this.neighbourLists[cell];
  }

  /** The diagonal neighbours that are on the grid. */
  diagonals(cell: Cell): readonly Cell[] {
    return this.reached(cell, CORNERS);
  }

  /** Every way a ship of this length can lie on the empty grid, each as its cells in order. */
  places(length: number): readonly (readonly Cell[])[] {
    let places = this.placesByLength.get(length);
    if (places === undefined) {
      places = placesOf(this, length).map((place) => cellsOf(this, place, length));
      this.placesByLength.set(length, places);
    }
    return places;
  }

  /** How many cells there are from `start` to the bottom or the right edge, itself included. */
  room(start: Cell, vertical: boolean): number {
    return vertical ? this.height - this.row(start) : this.width - this.column(start);
  }

  /** A cell as text: `B7`. */
  position(cell: Cell): string {
    this.positions ??= this.cells.map((each) => makePosition(this.row(each), this.column(each)));
    return this.positions[cell];
  }

  /** The cell that some text names (`B7`, `b 7`, `7B`), or `undefined` if it names none on this grid. */
  parse(text: string): Cell | undefined {
    const coordinates = parsePosition(text);
    return coordinates && this.at(coordinates.row, coordinates.column);
  }

  private reached(cell: Cell, steps: readonly Step[]): Cell[] {
    return steps.flatMap(([down, right]) => this.step(cell, down, right) ?? []);
  }
}
