import type { Spot } from "./answers.js";

/** A place where a ship that has been hit may lie. Explanations share these. */
export class Candidate {
  /** Whether it still agrees with the answers. */
  fits = true;
  /** The weight of the explanations that have a ship here. */
  weight = 0;
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;

  constructor(
    readonly kind: number,
    readonly start: Spot,
    readonly step: number,
    readonly length: number,
    stride: number,
  ) {
    this.top = (start / stride) | 0;
    this.left = start - this.top * stride;
    this.bottom = step === 1 ? this.top : this.top + length - 1;
    this.right = step === 1 ? this.left + length - 1 : this.left;
  }

  covers(row: number, column: number): boolean {
    return this.meets(row, column, row, column);
  }

  /** Whether it enters a rectangle. One test of four signs is mispredicted less often than four tests. */
  meets(top: number, left: number, bottom: number, right: number): boolean {
    return ((bottom - this.top) | (this.bottom - top) | (right - this.left) | (this.right - left)) >= 0;
  }

  spots(): Spot[] {
    const spots: Spot[] = [];
    for (let at = 0; at < this.length; at++) spots.push(this.start + at * this.step);
    return spots;
  }
}

/** One way to account for every hit: a last ship, added to an explanation of the hits before its first. */
export interface Explanation {
  readonly ship: Candidate | undefined;
  readonly earlier: Explanation | undefined;
  /** How many ships it places. */
  readonly size: number;
  /** By kind, the ships that it leaves unhit. */
  readonly unhit: readonly number[];
}

export function shipsOf(explanation: Explanation): Candidate[] {
  const ships: Candidate[] = [];
  for (let link = explanation; link.ship; link = link.earlier as Explanation) ships.push(link.ship);
  return ships;
}

/** The weight of one layout: so small that the layouts of a hundred ships cannot overflow. */
export const ONE_LAYOUT = 1e-270;

/** The weight of all the ways to lay some ships, given how many places each kind has. */
export function weightOf(unhit: readonly number[], places: ArrayLike<number>): number {
  let weight = ONE_LAYOUT;
  for (let kind = 0; kind < unhit.length; kind++) {
    if (places[kind] < unhit[kind]) return 0;
    for (let ships = 1; ships <= unhit[kind]; ships++) weight *= places[kind] / ships;
  }
  return weight;
}

export function stillFits(explanation: Explanation): boolean {
  let link = explanation;
  while (link.ship?.fits) link = link.earlier as Explanation;
  return link.ship === undefined;
}

export function covers(explanation: Explanation, row: number, column: number): boolean {
  let link = explanation;
  while (link.ship && !link.ship.covers(row, column)) link = link.earlier as Explanation;
  return link.ship !== undefined;
}
