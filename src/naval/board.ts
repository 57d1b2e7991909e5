import { CellBytes } from "./cell-bytes.js";
import { type Cell, Grid } from "./grid.js";
import type { Place } from "./place.js";
import type { Rules } from "./rules.js";

/** Where a fleet lies: each ship's cells, in the fleet's order. */
export type Layout = readonly (readonly Cell[])[];

/** Added to a cell's mark once it has been fired at. */
export const PLAYED = 128;

/** One player's board: the ships on it, and the cells that were fired at. */
export class Board {
  readonly grid: Grid;
  /** For each cell, 0 for water or the ship's index plus 1, with `PLAYED` added by the referee. */
  readonly marks: Uint8Array;

  private readonly storage: CellBytes;
  /** Non-zero where no further ship may lie. Where ships may touch, that is `marks` itself. */
  private readonly closed: Uint8Array;
  /** For each cell, those that a ship on it closes to other ships. */
  private readonly halos: readonly (readonly Cell[])[] | undefined;
  private readonly roomByPlace: Uint8Array;

  constructor(readonly rules: Rules) {
    const grid = new Grid(rules.width, rules.height);
    this.grid = grid;
    this.halos = halosOf(grid, rules);
    this.storage = new CellBytes(this.halos ? 2 * grid.size : grid.size);
    this.marks = this.storage.bytes.subarray(0, grid.size);
    this.closed = this.halos ? this.storage.bytes.subarray(grid.size) : this.marks;
    this.roomByPlace = new Uint8Array(2 * grid.size).map((_, place) =>
      grid.room(place >> 1, place % 2 === 1),
    );
  }

  clear(): void {
    this.storage.clear();
  }

  /** Lays a ship right or down from its start. If the rules forbid it, leaves the board untouched. */
  tryPlace(ship: number, length: number, place: Place): boolean {
    if (this.roomByPlace[place] < length) return false;
    const start = place >> 1;
    const step = 1 + (place & 1) * (this.grid.width - 1);
    const end = start + length * step;
    let taken = 0;
    for (let cell = start; cell < end; cell += step) taken |= this.closed[cell];
    if (taken !== 0) return false;
    for (let cell = start; cell < end; cell += step) this.occupy(cell, ship);
    return true;
  }

  /** Empties the board and lays a layout that is known to be legal. */
  load(layout: Layout): void {
    this.clear();
    for (let ship = 0; ship < layout.length; ship++) {
      for (const cell of layout[ship]) this.occupy(cell, ship);
    }
  }

  layout(): Layout {
    const ships = this.rules.fleet.map((): Cell[] => []);
    for (const cell of this.grid.cells) ships[this.shipAt(cell)]?.push(cell);
    return ships;
  }

  /** The index of the ship on a cell, or -1 for water. */
  shipAt(cell: Cell): number {
    return (this.marks[cell] & ~PLAYED) - 1;
  }

  isPlayed(cell: Cell): boolean {
    return this.marks[cell] >= PLAYED;
  }

  private occupy(cell: Cell, ship: number): void {
    this.marks[cell] = ship + 1;
    if (this.halos) this.close(this.halos[cell]);
  }

  private close(cells: readonly Cell[]): void {
    for (let at = 0; at < cells.length; at++) this.closed[cells[at]] = 1;
  }
}

function halosOf(grid: Grid, { touching }: Rules): Cell[][] | undefined {
  if (touching === "allowed") return undefined;
  return grid.cells.map((cell) => [
    cell,
    ...grid.neighbours(cell),
    ...(touching === "none" ? grid.diagonals(cell) : []),
  ]);
}
