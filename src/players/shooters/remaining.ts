import { ClosedSpots, NOWHERE, Seen, type Ship } from "../inference/answers.js";
import type { Belief } from "../inference/belief.js";
import { Candidate, type Explanation, ONE_LAYOUT, shipsOf } from "../inference/explanations.js";
import { EAST, SOUTH } from "../inference/open-water.js";

/** Past so many unhit cells, a game is too long to play out. */
const WIDEST = 50;

/** Place 0, which fills the row of a layout that has fewer ships afloat than others. */
const NO_SHIP = new Candidate(0, NOWHERE, 1, 0, 1);

/** Every layout that agrees with the answers, once there are few enough to list. */
export class Layouts {
  count = 0;
  /** The most ships that a layout has afloat. */
  width = 0;
  /** A row of `width` for each layout: its ships afloat, as indices into `places`. */
  rows = new Int32Array(0);
  places: Candidate[] = [];
  /** By spot, how many of the layouts have an unplayed ship cell there. */
  readonly counts: Int32Array;

  private readonly closed: ClosedSpots;
  /** The row so far, and how many of its ships are wounded. */
  private readonly row = new Int32Array(WIDEST);
  private wounded = 0;
  /** By kind, where its places in the open water begin and end. */
  private ranges: [number, number][] = [];

  constructor(
    private readonly belief: Belief,
    private readonly limit: number,
  ) {
    this.closed = new ClosedSpots(belief.answers);
    this.counts = new Int32Array(belief.answers.size);
  }

  /** Lists the layouts, unless they might pass the limit or some explanation is missing. */
  list(): boolean {
    const { answers, explanations } = this.belief;
    const estimate = Math.round(explanations.totalWeight / ONE_LAYOUT);
    if (!explanations.complete || estimate > this.limit) return false;
    if (answers.unhitCells === 0 || answers.unhitCells > WIDEST) return false;
    const afloat = explanations.candidates.filter((ship) => this.isAfloat(ship));
    const indices = new Map(afloat.map((ship, at) => [ship, at + 1]));
    const fleets = explanations.all.map((explanation) => ({
      explanation,
      wounded: shipsOf(explanation).flatMap((ship) => indices.get(ship) ?? []),
      kinds: explanation.unhit.flatMap((ships, kind) => new Array<number>(ships).fill(kind)),
    }));
    this.count = 0;
    this.places = [NO_SHIP, ...afloat];
    this.ranges = [];
    this.width = fleets.reduce(
      (most, { wounded, kinds }) => Math.max(most, wounded.length + kinds.length),
      0,
    );
    if (this.rows.length < estimate * this.width) this.rows = new Int32Array(2 * estimate * this.width);
    for (const { explanation, wounded, kinds } of fleets) this.complete(explanation, wounded, kinds);
    this.countBySpot();
    return this.count > 0;
  }

  /** Each layout's ships afloat. */
  ships(): Ship[][] {
    const { rows, width, places } = this;
    return Array.from({ length: this.count }, (_, layout) => {
      const ships: Ship[] = [];
      for (let at = layout * width; at < (layout + 1) * width && rows[at] !== 0; at++)
        ships.push(places[rows[at]]);
      return ships;
    });
  }

  private countBySpot(): void {
    const { rows, places, counts } = this;
    const { seen } = this.belief.answers;
    const uses = new Int32Array(places.length);
    for (let entry = 0, end = this.count * this.width; entry < end; entry++) uses[rows[entry]]++;
    counts.fill(0);
    for (let place = 0; place < uses.length; place++) {
      const { start, step, length } = places[place];
      for (let at = 0, spot = start; at < length; at++, spot += step) {
        if (seen[spot] === Seen.Nothing) counts[spot] += uses[place];
      }
    }
  }

  private isAfloat({ start, step, length }: Ship): boolean {
    for (let at = 0; at < length; at++) {
      if (this.belief.answers.seen[start + at * step] === Seen.Nothing) return true;
    }
    return false;
  }

  private complete(explanation: Explanation, wounded: readonly number[], kinds: readonly number[]): void {
    const explained = shipsOf(explanation);
    this.wounded = wounded.length;
    this.row.fill(0).set(wounded);
    for (const ship of explained) this.closed.mark(ship, 1);
    if (kinds.length === 0) this.write();
    else this.layRest(kinds, 0, 0);
    for (const ship of explained) this.closed.mark(ship, -1);
  }

  /** Lays the ships of `kinds` from `next` on in every way. Ships of one kind take their places in order. */
  private layRest(kinds: readonly number[], next: number, firstPlace: number): void {
    const { closed, places } = this;
    const range = this.rangeOf(kinds[next]);
    for (let at = Math.max(firstPlace, range[0]); at < range[1]; at++) {
      if (!closed.allows(places[at])) continue;
      this.row[this.wounded + next] = at;
      if (next + 1 === kinds.length) {
        this.write();
        continue;
      }
      closed.mark(places[at], 1);
      this.layRest(kinds, next + 1, kinds[next + 1] === kinds[next] ? at + 1 : 0);
      closed.mark(places[at], -1);
    }
  }

  private rangeOf(kind: number): [number, number] {
    if (this.ranges[kind]) return this.ranges[kind];
    const { answers, water } = this.belief;
    const length = answers.lengths[kind];
    const first = this.places.length;
    for (const step of answers.stepsOf(length)) {
      for (const start of answers.spots) {
        if (water.reach(start, step === 1 ? EAST : SOUTH) >= length)
          this.places.push(new Candidate(kind, start, step, length, answers.stride));
      }
    }
    this.ranges[kind] = [first, this.places.length];
    return this.ranges[kind];
  }

  private write(): void {
    const { rows, row, width } = this;
    for (let at = 0, first = this.count++ * width; at < width; at++) rows[first + at] = row[at];
  }
}
