import type { Cell } from "../../naval/grid.js";
import type { Outcome } from "../../naval/referee.js";
import type { Reveals, Support } from "../../naval/rules.js";
import { compile, fleetCells, type Rules } from "../../naval/rules.js";

/** The rules whose answers `Answers` can read. */
export const UNDERSTOOD: Support = {
  touching: ["allowed", "corners", "none"],
  feedback: ["hit", "sunk", "ship", "cells", "full"],
};

/** A cell's number on a board framed with water, so that a walk along a line needs no test for the edge. */
export type Spot = number;

/** A corner of the frame. */
export const NOWHERE: Spot = 0;

/** A ship of some kind, at one place. */
export interface Ship {
  readonly kind: number;
  readonly start: Spot;
  /** From one of its spots to the next. */
  readonly step: number;
  readonly length: number;
}

export function spotsOf({ start, step, length }: Ship): Spot[] {
  const spots: Spot[] = [];
  for (let at = 0; at < length; at++) spots.push(start + at * step);
  return spots;
}

/** One number for a place, from its first and last cell or spot. */
export function endsCode(first: number, last: number): number {
  return (first << 14) | last;
}

/** What is known of a spot. */
export enum Seen {
  Nothing,
  Hit,
  /** A hit that was answered `sunk`. */
  Sinking,
  Water,
}

export const UNNAMED = -1;
/** Sums that differ by rounding alone are ties, and a tie goes to the first in reading order. */
export const CLEARLY_MORE = 1 + 1e-9;

/** The answers heard in one game, and what they say of a single ship. Ships of one length are of one kind. */
export class Answers {
  /** From a spot to the one below. */
  readonly stride: number;
  readonly size: number;
  /** The spot of each cell. */
  readonly spots: Int16Array;
  /** The steps from a ship's cell to those where no other ship may lie. */
  readonly halo: readonly number[];
  /** By kind, longest first: the ships' length, and how many the fleet has. */
  readonly lengths: readonly number[];
  readonly fleet: readonly number[];

  readonly seen: Uint8Array;
  /** The first `hitCount` entries are the hits, in the order that they were made. */
  readonly hits: Int16Array;
  hitCount = 0;
  /** For each hit, its index in `hits`. */
  readonly turns: Int16Array;
  /** For each hit, the ship that its answer named. */
  readonly names: Int8Array;
  /** For each ship, how many answers named it. */
  readonly timesNamed: Uint8Array;
  /** By kind, the ships not named as sunk. */
  readonly notKnownSunk: Int32Array;
  readonly reveals: Reveals;
  readonly tellsSinkings: boolean;
  /** Whether a ship afloat may lie on any line of hits and open water: ships may touch, and hits name none. */
  readonly anyLineFits: boolean;

  /** By a sinking's turn, the `endsCode` of the ship that its answer showed. Most games have none. */
  private shown: Map<number, number> | undefined = undefined;
  private readonly cells: Int16Array;
  private readonly blank: Uint8Array;
  /** The kind of each ship. */
  private readonly kinds: readonly number[];
  private readonly shipCells: number;

  constructor(readonly rules: Rules) {
    const { width, height, fleet } = rules;
    const { clearance, reveals } = compile(rules);
    const stride = width + 1;
    this.stride = stride;
    this.size = (height + 2) * stride + 1;
    this.spots = new Int16Array(width * height).map(
      (_, cell) => cell + Math.floor(cell / width) + stride + 1,
    );
    const sides = [-stride, 1, stride, -1];
    const corners = [-stride - 1, -stride + 1, stride - 1, stride + 1];
    this.halo = [...(clearance.sides ? sides : []), ...(clearance.corners ? corners : [])];
    this.lengths = [...new Set(fleet)].sort((a, b) => b - a);
    this.fleet = this.lengths.map((length) => fleet.filter((other) => other === length).length);
    this.kinds = fleet.map((length) => this.lengths.indexOf(length));
    this.reveals = reveals;
    this.tellsSinkings = reveals.sinking;
    this.anyLineFits = this.halo.length === 0 && !reveals.hitShip;
    this.shipCells = fleetCells(fleet);

    this.cells = new Int16Array(this.size);
    this.blank = new Uint8Array(this.size).fill(Seen.Water);
    this.spots.forEach((spot, cell) => {
      this.cells[spot] = cell;
      this.blank[spot] = Seen.Nothing;
    });
    this.seen = this.blank.slice();
    this.notKnownSunk = Int32Array.from(this.fleet);
    this.hits = new Int16Array(width * height);
    this.turns = new Int16Array(this.size);
    this.names = new Int8Array(this.size);
    this.timesNamed = new Uint8Array(fleet.length);
  }

  clear(): void {
    this.seen.set(this.blank);
    this.timesNamed.fill(0);
    for (let kind = 0; kind < this.fleet.length; kind++) this.notKnownSunk[kind] = this.fleet[kind];
    this.hitCount = 0;
    this.shown = undefined;
  }

  /** Records an answer, and says whether the spot was unplayed. */
  record(spot: Spot, outcome: Outcome, ship = UNNAMED, cells?: readonly Cell[]): boolean {
    if (outcome === "repeat" || this.seen[spot] !== Seen.Nothing) return false;
    if (outcome === "miss") {
      this.seen[spot] = Seen.Water;
      return true;
    }
    this.seen[spot] = outcome === "sunk" ? Seen.Sinking : Seen.Hit;
    this.turns[spot] = this.hitCount;
    this.hits[this.hitCount++] = spot;
    this.names[spot] = ship;
    if (cells !== undefined) this.show(this.turns[spot], cells);
    if (ship === UNNAMED) return true;
    this.timesNamed[ship]++;
    if (outcome === "sunk") this.notKnownSunk[this.kinds[ship]]--;
    return true;
  }

  /** How many of the fleet's cells are still to be hit. */
  get unhitCells(): number {
    return this.shipCells - this.hitCount;
  }

  /** Whether one ship lying here would have drawn the answers heard, on its cells and round them. */
  fits(start: Spot, step: number, length: number): boolean {
    const { seen, turns, names } = this;
    let hits = 0;
    let lastTurn = -1;
    let sinkingTurn = -1;
    let name = UNNAMED;
    let named = 0;
    for (let at = 0, spot = start; at < length; at++, spot += step) {
      if (seen[spot] === Seen.Nothing) continue;
      if (seen[spot] === Seen.Water) return false;
      if (seen[spot] === Seen.Sinking) {
        if (sinkingTurn >= 0) return false;
        sinkingTurn = turns[spot];
      }
      if (names[spot] !== UNNAMED) {
        if (named++ > 0 && names[spot] !== name) return false;
        name = names[spot];
      }
      hits++;
      lastTurn = Math.max(lastTurn, turns[spot]);
    }
    // A ship sinks at its last hit, and at no other.
    if (this.tellsSinkings && sinkingTurn !== (hits === length ? lastTurn : -1)) return false;
    if (this.shown !== undefined && !this.liesAsShown(sinkingTurn, start, start + (length - 1) * step))
      return false;
    if (named > 0 && (this.rules.fleet[name] !== length || this.timesNamed[name] !== named)) return false;
    return this.halo.length === 0 || !this.touchesHit(start, step, length);
  }

  /** Whether a whole fleet lying so would have drawn the answers heard. */
  agreeWith(ships: readonly Ship[]): boolean {
    if (!ships.every(({ start, step, length }) => this.fits(start, step, length))) return false;
    return (
      ships.flatMap(spotsOf).filter((spot) => this.seen[spot] === Seen.Nothing).length === this.unhitCells
    );
  }

  /** Copies one number a spot into one number a cell, with 0 for the cells played. */
  byCell(chances: Float64Array): Float64Array {
    const { spots, seen } = this;
    const byCell = new Float64Array(spots.length);
    for (let cell = 0; cell < spots.length; cell++) {
      if (seen[spots[cell]] === Seen.Nothing) byCell[cell] = Math.min(1, chances[spots[cell]]);
    }
    return byCell;
  }

  /** The steps that a ship can lie along: across, then down. A one-cell ship has only the first. */
  stepsOf(length: number): number[] {
    return length === 1 ? [1] : [1, this.stride];
  }

  get placeIndices(): number {
    return 2 * this.size * this.lengths.length;
  }

  /** A number for each place of each kind, below `placeIndices`. */
  placeIndex(kind: number, start: Spot, step: number): number {
    return 2 * (kind * this.size + start) + (step === 1 ? 0 : 1);
  }

  cellAt(spot: Spot): Cell {
    return this.cells[spot];
  }

  /** The unplayed spot with the highest score. */
  best(scores: Float64Array): Spot {
    const { seen, spots } = this;
    let best = spots[0];
    let toBeat = -1;
    for (let spot = best, end = this.size - this.stride; spot < end; spot++) {
      if (scores[spot] > toBeat && seen[spot] === Seen.Nothing) {
        best = spot;
        toBeat = scores[spot] * CLEARLY_MORE;
      }
    }
    return best;
  }

  private show(turn: number, cells: readonly Cell[]): void {
    this.shown ??= new Map();
    this.shown.set(turn, endsCode(this.spots[Math.min(...cells)], this.spots[Math.max(...cells)]));
  }

  private liesAsShown(sinkingTurn: number, first: Spot, last: Spot): boolean {
    const shown = this.shown?.get(sinkingTurn);
    return shown === undefined || shown === endsCode(first, last);
  }

  private touchesHit(start: Spot, step: number, length: number): boolean {
    const end = start + (length - 1) * step;
    for (let spot = start; spot <= end; spot += step) {
      for (const offset of this.halo) {
        const seen = this.seen[spot + offset];
        if (seen !== Seen.Hit && seen !== Seen.Sinking) continue;
        const isOwn = (offset === step && spot < end) || (offset === -step && spot > start);
        if (!isOwn) return true;
      }
    }
    return false;
  }
}

/** The spots that the ships laid by a search keep other ships off. Ships can be lifted again, in any order. */
export class ClosedSpots {
  /** For each spot, how many times it was closed. */
  private readonly counts: Uint8Array;
  private readonly halo: readonly number[];

  constructor({ size, halo }: Answers) {
    this.counts = new Uint8Array(size);
    this.halo = halo;
  }

  has(spot: Spot): boolean {
    return this.counts[spot] > 0;
  }

  add(spot: Spot): void {
    this.counts[spot]++;
  }

  allows({ start, step, length }: Ship): boolean {
    for (let at = 0; at < length; at++) if (this.counts[start + at * step] > 0) return false;
    return true;
  }

  /** Lays a ship, or with -1 lifts it. */
  mark({ start, step, length }: Ship, change: 1 | -1): void {
    const { counts, halo } = this;
    for (let at = 0, spot = start; at < length; at++, spot += step) {
      counts[spot] += change;
      for (let side = 0; side < halo.length; side++) counts[spot + halo[side]] += change;
    }
  }
}

/** The layouts of an unplayed board, with equal ships not told apart. It stops at one more than `most`. */
export function everyLayout(answers: Answers, most: number): Ship[][] {
  const places = answers.lengths.map((length, kind) =>
    answers
      .stepsOf(length)
      .flatMap((step) => Array.from(answers.spots, (start) => ({ kind, start, step, length })))
      .filter(({ start, step }) => answers.fits(start, step, length)),
  );
  const kinds = answers.fleet.flatMap((ships, kind) => new Array<number>(ships).fill(kind));
  const layouts: Ship[][] = [];
  const closed = new ClosedSpots(answers);
  const layRest = (laid: Ship[], firstPlace: number): void => {
    if (laid.length === kinds.length) {
      layouts.push(laid);
      return;
    }
    const kind = kinds[laid.length];
    for (let at = firstPlace; at < places[kind].length && layouts.length <= most; at++) {
      const ship = places[kind][at];
      if (!closed.allows(ship)) continue;
      closed.mark(ship, 1);
      layRest([...laid, ship], kinds[laid.length + 1] === kind ? at + 1 : 0);
      closed.mark(ship, -1);
    }
  };
  layRest([], 0);
  return layouts;
}
