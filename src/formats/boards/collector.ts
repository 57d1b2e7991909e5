import { formatCount } from "../../input/count.js";
import { InputError } from "../../input/errors.js";
import type { Layout } from "../../naval/board.js";
import { type Cell, Grid } from "../../naval/grid.js";
import type { Touching } from "../../naval/rules.js";
import { BoardProblem, type Drawing } from "./drawing.js";
import { maxBoards } from "./limits.js";
import { seaOf, sizeOf } from "./sea.js";
import { checkTouching, shipsOf } from "./ships.js";

/** What every board must agree with, and who says so: an option, or the first board. */
export interface Claim<Value> {
  readonly value: Value;
  readonly source: string;
}

export interface Demands {
  readonly size?: Claim<{ width: number; height: number }>;
  readonly fleet?: Claim<readonly number[]>;
  readonly touching: Touching;
}

export interface BoardSet {
  readonly width: number;
  readonly height: number;
  /** In the order that was demanded, or else longest first. */
  readonly fleet: readonly number[];
  /** Equal ships come in the reading order of their first cells, so no spelling makes a difference. */
  readonly layouts: readonly Layout[];
}

/** Gathers boards, and holds each to the options and to the first board. */
export class Collector {
  private readonly layouts: Layout[] = [];
  /** Boards share their ships, which makes a worker's copy of them several times smaller. */
  private readonly shipsByEnds = new Map<number, readonly Cell[]>();
  size: Demands["size"];
  fleet: Demands["fleet"];
  private grid: Grid | undefined;

  constructor(private readonly demands: Demands) {
    this.size = demands.size;
    this.fleet = demands.fleet;
  }

  /** A board that is refused leaves no trace. */
  add(drawing: Drawing, name: string, water?: string): void {
    const { line } = drawing[0];
    const { width, height } = sizeOf(drawing);
    const size = this.size ?? { value: { width, height }, source: name };
    if (width !== size.value.width || height !== size.value.height) {
      const fix = this.demands.size
        ? `use --size ${width}x${height}, or other boards`
        : "remove any gap inside a board, or play them in separate runs";
      throw new BoardProblem(
        line,
        `it is ${width}x${height}, but ${size.source} is ${size.value.width}x${size.value.height}: ${fix}`,
      );
    }
    const grid = this.grid ?? new Grid(width, height);
    if (this.layouts.length === maxBoards(grid)) {
      const most = formatCount(this.layouts.length);
      throw new BoardProblem(
        line,
        `a run takes at most ${most} boards of this size: split them over several runs`,
      );
    }

    const sea = seaOf(drawing, grid, water);
    const ships = shipsOf(sea, this.fleet?.value);
    const lengths = ships.map(({ length }) => length).sort((a, b) => b - a);
    const fleet = this.fleet ?? { value: lengths, source: name };
    if (String(lengths) !== String(fleet.value.toSorted((a, b) => b - a))) {
      const fix = this.demands.fleet ? `use --fleet ${lengths}` : "play them in separate runs";
      throw new BoardProblem(
        line,
        `its fleet is ${lengths}, but ${fleet.source} has ${fleet.value}: mend the board, or ${fix}`,
      );
    }
    checkTouching(sea, ships, this.demands.touching);
    this.layouts.push(inOrder(ships, fleet.value).map((ship) => this.shared(ship)));
    [this.size, this.fleet, this.grid] = [size, fleet, grid];
  }

  result(): BoardSet {
    if (!this.fleet || !this.grid) throw new InputError("--boards is empty: name a file, or practice");
    const { width, height } = this.grid;
    return { width, height, fleet: this.fleet.value, layouts: this.layouts };
  }

  private shared(ship: readonly Cell[]): readonly Cell[] {
    const ends = (ship[0] << 16) | ship[ship.length - 1];
    if (!this.shipsByEnds.has(ends)) this.shipsByEnds.set(ends, ship);
    return this.shipsByEnds.get(ends) ?? ship;
  }
}

function inOrder(ships: Layout, fleet: readonly number[]): Layout {
  const left = [...ships];
  return fleet.flatMap((length) =>
    left.splice(
      left.findIndex((ship) => ship.length === length),
      1,
    ),
  );
}
