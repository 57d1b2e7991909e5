import { Seen, type Spot } from "../../inference/answers.js";
import type { Belief } from "../../inference/belief.js";
import { type Explanation, ONE_LAYOUT, shipsOf } from "../../inference/explanation.js";

/** Past so many unhit cells, a game is too long to play out. */
const WIDEST = 50;

/** A ship's place in a listed layout, less the spots already played. */
interface Remains {
  readonly kind: number;
  readonly spots: readonly Spot[];
}

/** Every layout that agrees with the answers, once there are few enough to list. */
export class Layouts {
  count = 0;
  /** How many ship cells each layout has unplayed: the same in all. */
  width = 0;
  /** A row of `width` for each layout: its unplayed ship cells, ship after ship. */
  spots = new Int16Array(0);
  /** Beside each of those, where in the row its ship begins and ends, and the ship's kind. */
  firsts = new Uint8Array(0);
  ends = new Uint8Array(0);
  kinds = new Uint8Array(0);

  /** For each spot, how many of the ships laid so far keep others off it. */
  private readonly closed: Uint8Array;
  private readonly laid: Remains[] = [];
  private places: Remains[][] = [];

  constructor(
    private readonly belief: Belief,
    private readonly limit: number,
  ) {
    this.closed = new Uint8Array(belief.answers.size);
  }

  /** Lists the layouts, unless they might pass the limit or some explanation is missing. */
  list(): boolean {
    const { answers, explanations } = this.belief;
    const estimate = Math.round(explanations.totalWeight / ONE_LAYOUT);
    if (!explanations.complete || estimate > this.limit) return false;
    if (answers.unhitCells === 0 || answers.unhitCells > WIDEST) return false;
    this.count = 0;
    this.width = answers.unhitCells;
    this.reserve(estimate * this.width);
    this.places = [];
    for (const explanation of explanations.all) this.complete(explanation);
    return this.count > 0;
  }

  /** By spot, how many of the layouts have an unplayed ship cell there. */
  countBySpot(): Int32Array {
    const counts = new Int32Array(this.belief.answers.size);
    for (let entry = 0; entry < this.count * this.width; entry++) counts[this.spots[entry]]++;
    return counts;
  }

  private reserve(entries: number): void {
    if (entries <= this.spots.length) return;
    this.spots = new Int16Array(2 * entries);
    this.firsts = new Uint8Array(2 * entries);
    this.ends = new Uint8Array(2 * entries);
    this.kinds = new Uint8Array(2 * entries);
  }

  private complete(explanation: Explanation): void {
    const { seen } = this.belief.answers;
    for (const ship of shipsOf(explanation)) {
      const spots = ship.spots().filter((spot) => seen[spot] === Seen.Nothing);
      if (spots.length > 0) this.lay({ kind: ship.kind, spots });
    }
    this.layRest(
      explanation.unhit.flatMap((ships, kind) => new Array(ships).fill(kind)),
      0,
      0,
    );
    while (this.laid.length > 0) this.lift();
  }

  /** Lays the ships of `kinds` from `next` on in every way. Ships of one kind take their places in order. */
  private layRest(kinds: readonly number[], next: number, firstPlace: number): void {
    if (next === kinds.length) {
      this.write();
      return;
    }
    const places = this.placesOf(kinds[next]);
    for (let at = firstPlace; at < places.length; at++) {
      if (!this.isClear(places[at])) continue;
      this.lay(places[at]);
      this.layRest(kinds, next + 1, kinds[next + 1] === kinds[next] ? at + 1 : 0);
      this.lift();
    }
  }

  private placesOf(kind: number): Remains[] {
    if (this.places[kind]) return this.places[kind];
    const { answers, water } = this.belief;
    const length = answers.lengths[kind];
    const places: Remains[] = [];
    for (const step of length === 1 ? [1] : [1, answers.stride]) {
      for (const start of answers.spots) {
        const spots: Spot[] = [];
        for (let spot = start; spots.length < length && water.open[spot] === 1; spot += step)
          spots.push(spot);
        if (spots.length === length) places.push({ kind, spots });
      }
    }
    this.places[kind] = places;
    return places;
  }

  private isClear({ spots }: Remains): boolean {
    for (let at = 0; at < spots.length; at++) if (this.closed[spots[at]] > 0) return false;
    return true;
  }

  private lay(ship: Remains): void {
    this.laid.push(ship);
    this.mark(ship, 1);
  }

  private lift(): void {
    this.mark(this.laid.pop() as Remains, -1);
  }

  private mark({ spots }: Remains, change: number): void {
    const { halo } = this.belief.answers;
    for (let at = 0; at < spots.length; at++) {
      this.closed[spots[at]] += change;
      for (let side = 0; side < halo.length; side++) this.closed[spots[at] + halo[side]] += change;
    }
  }

  private write(): void {
    const row = this.count++ * this.width;
    let column = 0;
    for (const { kind, spots } of this.laid) {
      const first = column;
      for (let at = 0; at < spots.length; at++, column++) {
        this.spots[row + column] = spots[at];
        this.firsts[row + column] = first;
        this.ends[row + column] = first + spots.length;
        this.kinds[row + column] = kind;
      }
    }
  }
}
