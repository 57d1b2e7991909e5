import { compile } from "../../naval/rules.js";
import { type Answers, Seen, type Ship, type Spot, UNNAMED } from "./answers.js";
import { type Box, boxOf, meets, NO_BOX, type Probe, probeAt, probeRound } from "./boxes.js";
import type { OpenWater } from "./open-water.js";

/** A place where a ship may lie. Explanations share these. */
export class Candidate implements Ship {
  /** 1 once it disagrees with the answers. */
  refuted = 0;
  /** The weight of the explanations that have a ship here. Were it an integer at first, V8 would compile its users twice. */
  weight = Number.NaN;
  /** How much likelier than any other this place was taken to be, before its first hit. */
  prior = 1;
  readonly box: Box;

  constructor(
    readonly kind: number,
    readonly start: Spot,
    readonly step: number,
    readonly length: number,
    stride: number,
  ) {
    this.box = boxOf(this, stride);
  }
}

/** One way to account for every hit: a last ship, added to an explanation of the hits before its first. */
export interface Explanation {
  readonly ship: Candidate | undefined;
  /** That of the ship. */
  readonly box: Box;
  readonly earlier: Explanation | undefined;
  /** How many ships it places. */
  readonly size: number;
  /** By kind, the ships that it leaves unhit. */
  readonly unhit: readonly number[];
  /** The same, as the node that all explanations with these ships share. */
  readonly fleet: Fleet;
}

export function shipsOf(explanation: Explanation): Candidate[] {
  const ships: Candidate[] = [];
  for (let link = explanation; link.ship; link = link.earlier as Explanation) ships.push(link.ship);
  return ships;
}

/** The weight of one layout: so small that the layouts of a hundred ships cannot overflow. */
export const ONE_LAYOUT = 1e-270;

/** The weight of all the ways to lay some ships, given how many places each kind has and their total prior. */
export function weightOf(unhit: readonly number[], places: Int32Array, priors: Float64Array): number {
  let weight = ONE_LAYOUT;
  for (let kind = 0; kind < unhit.length; kind++) {
    const ships = unhit[kind];
    if (ships === 0) continue;
    if (places[kind] < ships) return 0;
    weight *= priors[kind];
    for (let nth = 2; nth <= ships; nth++) weight *= priors[kind] / nth;
  }
  return weight;
}

export function priorOf(explanation: Explanation | undefined): number {
  let prior = 1;
  for (let link = explanation; link?.ship !== undefined; link = link.earlier) prior *= link.ship.prior;
  return prior;
}

/** Whether one of an explanation's ships meets a probe. */
export function hasShipOn(explanation: Explanation, probe: Probe): boolean {
  let met = 0;
  for (let link = explanation; link.size > 0; link = link.earlier as Explanation)
    met |= meets(link.box, probe);
  return met !== 0;
}

function isRefuted(explanation: Explanation): boolean {
  let refuted = 0;
  for (let link = explanation; link.size > 0; link = link.earlier as Explanation)
    refuted |= (link.ship as Candidate).refuted;
  return refuted !== 0;
}

function shorten(list: unknown[], length: number): void {
  // Far quicker than setting `length`.
  while (list.length > length) list.pop();
}

/** Once so few of the explanations kept are left, those that were dropped may matter. */
const THINNED = 1 / 4;
/** Each shot earns this many passes over a full list, to be spent on starting again. */
const PASSES_PER_SHOT = 4;
/** A failed start is tried again with a list this many times longer, while that takes few enough steps. */
const WIDER = 8;
const MOST_WORK = 4_000_000;

/** A longer list takes too much memory to keep in notes. */
const MOST_NOTED = 64;

/** All that `Explanations` holds between two answers, but the weights. */
export interface Notes {
  readonly all: readonly Explanation[];
  readonly candidates: readonly Candidate[];
  readonly complete: boolean;
  readonly settled: Explanation;
  readonly settledHits: number;
  readonly mostKept: number;
  readonly budget: number;
}

/** The ways to explain the hits and sinkings. Past a limit, it keeps those that need the fewest ships. */
export class Explanations {
  /** Fewest ships first, without the sunk ships that are settled. Empty if none was found within the limit. */
  all: Explanation[] = [];
  /** Every place that some explanation uses. */
  candidates: Candidate[] = [];
  /** An explanation weighs as much as the layouts that complete it, were its unhit ships free to overlap. */
  totalWeight = 0;
  /** By kind, how many ships are expected not to have been hit. */
  readonly unhit: Float64Array;
  /** Whether none was dropped for the limit's sake. */
  complete = true;

  /** The water that must part two ships. */
  private readonly gap: number;
  private readonly cornersMayTouch: boolean;
  private readonly firstHits: FirstHits;
  private readonly wholeFleet: Fleet;
  /** Beside `all`, 1 for those that cover the hit that is being explained. */
  private readonly covering: number[] = [];
  /** The only explanation of the first `settledHits` hits, without its ships. */
  private settled: Explanation;
  private settledHits = 0;
  private mostKept = 0;
  private budget = 0;

  constructor(
    private readonly answers: Answers,
    private readonly water: OpenWater,
    private readonly limit: number,
  ) {
    const { clearance } = compile(answers.rules);
    this.gap = clearance.sides ? 1 : 0;
    this.cornersMayTouch = clearance.sides && !clearance.corners;
    this.unhit = new Float64Array(answers.lengths.length);
    this.firstHits = new FirstHits(answers, water);
    this.wholeFleet = new Fleet(answers.fleet);
    this.settled = withNoShips(this.wholeFleet);
  }

  start(): void {
    this.settled = withNoShips(this.wholeFleet);
    this.settledHits = 0;
    this.budget = 0;
    this.rebuild();
  }

  /** Takes in the answer at a spot, after `answers` and `water` have. */
  observe(spot: Spot): void {
    // Once the game is won there is nothing to aim by, and its last rebuild would be its longest.
    if (this.answers.unhitCells === 0) {
      this.all = [];
      return;
    }
    if (this.answers.seen[spot] === Seen.Water) this.observeMiss(spot);
    else this.observeHit(spot);
    this.weigh();
    this.budget += PASSES_PER_SHOT * this.limit;
    this.complete ||= this.all.length === 1 && this.sankOnEveryHit(spot);
    const thinned = !this.complete && this.all.length <= THINNED * this.mostKept;
    const justLost = this.all.length === 0 && this.mostKept > 0;
    if (thinned && (justLost || this.budget > 0)) this.rebuild();
    this.settle();
  }

  /** Explains the unsettled hits again. With hindsight far fewer places fit, so fewer are dropped. */
  rebuild(): void {
    const { hitCount, rules } = this.answers;
    this.explainAll(this.limit);
    // When all that were kept prove to be dead ends, a longer list may get through.
    for (let limit = WIDER * this.limit; this.all.length === 0 && !this.complete; limit *= WIDER) {
      if (limit * hitCount * rules.fleet.length > MOST_WORK) break;
      this.explainAll(limit);
    }
    this.mostKept = this.all.length;
  }

  notes(): Notes | undefined {
    const { all, candidates, complete, settled, settledHits, mostKept, budget } = this;
    if (all.length > MOST_NOTED) return undefined;
    return {
      all: all.slice(),
      candidates: candidates.slice(),
      complete,
      settled,
      settledHits,
      mostKept,
      budget,
    };
  }

  /** Goes back to some notes. `answers` and `water` must be as they were then, and so must every place's prior. */
  resume(notes: Notes): void {
    this.all = notes.all.slice();
    this.candidates = notes.candidates.slice();
    this.complete = notes.complete;
    this.settled = notes.settled;
    this.settledHits = notes.settledHits;
    this.mostKept = notes.mostKept;
    this.budget = notes.budget;
    for (const candidate of this.candidates) candidate.refuted = 0;
    this.weigh();
  }

  private observeMiss(spot: Spot): void {
    const { all } = this;
    const probe = probeAt(spot, this.answers.stride);
    let kept = 0;
    for (let at = 0; at < all.length; at++) {
      const explanation = all[at];
      all[kept] = explanation;
      kept += Number(!hasShipOn(explanation, probe));
    }
    shorten(all, kept);
  }

  private observeHit(spot: Spot): void {
    const { answers, all, candidates } = this;
    const probe = probeAt(spot, answers.stride);
    let refuted = 0;
    for (let at = 0; at < candidates.length; at++) {
      const candidate = candidates[at];
      // A hit refutes only places that cover it, unless ships keep apart or hits are named.
      if (answers.anyLineFits && meets(candidate.box, probe) === 0) continue;
      candidate.refuted = Number(!answers.fits(candidate.start, candidate.step, candidate.length));
      refuted |= candidate.refuted;
    }
    if (refuted !== 0) {
      let kept = 0;
      for (let at = 0; at < all.length; at++) {
        const explanation = all[at];
        all[kept] = explanation;
        kept += Number(!isRefuted(explanation));
      }
      shorten(all, kept);
    }
    this.explain(spot, this.limit);
  }

  private explainAll(limit: number): void {
    const { hits, hitCount } = this.answers;
    this.all = [this.settled];
    this.candidates = [];
    this.complete = true;
    for (let turn = this.settledHits; turn < hitCount; turn++) {
      this.explain(hits[turn], limit);
      this.budget -= this.all.length;
    }
    this.weigh();
  }

  /** Keeps the explanations that cover a hit, and adds a ship to the others in every way. */
  private explain(hit: Spot, limit: number): void {
    const probe = probeAt(hit, this.answers.stride);
    const old = this.all;
    const { covering } = this;
    let lacking = 0;
    for (let at = 0; at < old.length; at++) {
      covering[at] = Number(hasShipOn(old[at], probe));
      lacking += 1 - covering[at];
    }
    if (lacking === 0) return;

    // A list that is past its limit is cut whenever any ship fits, even one that has sunk.
    const added = this.firstHits.find(hit, old.length > limit ? this.answers.fleet : this.settled.unhit);
    const all: Explanation[] = [];
    let next = 0;
    for (let at = 0; at < old.length && added > 0; at++) {
      if (covering[at] === 1) continue;
      const earlier = old[at];
      for (; next < old.length && old[next].size <= earlier.size + 1; next++) {
        if (covering[next] === 1) all.push(old[next]);
      }
      if (all.length > limit) break;
      this.extend(earlier, all);
    }
    for (; next < old.length; next++) if (covering[next] === 1) all.push(old[next]);
    this.all = all;
    if (added === 0) return;
    if (all.length > limit) this.complete = false;
    shorten(all, limit);
    this.mostKept = Math.max(this.mostKept, all.length);
    for (let at = 0; at < added; at++) this.candidates.push(this.firstHits.found[at]);
  }

  /** Adds to an explanation, in turn, each of the places just found that it leaves room for. */
  private extend(earlier: Explanation, into: Explanation[]): void {
    const { cornersMayTouch, gap } = this;
    const { found, ends } = this.firstHits;
    const size = earlier.size + 1;
    for (let kind = 0, at = 0; kind < ends.length; at = ends[kind++]) {
      if (at === ends[kind] || earlier.unhit[kind] === 0) continue;
      const fleet = earlier.fleet.without(kind);
      for (; at < ends[kind]; at++) {
        const ship = found[at];
        const { box } = ship;
        if (hasShipOn(earlier, probeRound(box, gap, cornersMayTouch ? 0 : gap))) continue;
        if (cornersMayTouch && hasShipOn(earlier, probeRound(box, 0, 1))) continue;
        into.push({ ship, box, earlier, size, unhit: fleet.ships, fleet });
      }
    }
  }

  /** Whether the answer named a ship as long as the unsettled hits are many. Then they have no other explanation. */
  private sankOnEveryHit(spot: Spot): boolean {
    const { seen, names, hitCount, rules } = this.answers;
    if (seen[spot] !== Seen.Sinking || names[spot] === UNNAMED) return false;
    return rules.fleet[names[spot]] === hitCount - this.settledHits;
  }

  /** Once the hits so far have one explanation and its ships are all sunk, no later answer involves them. */
  private settle(): void {
    if (this.all.length !== 1 || !this.complete) return;
    const [only] = this.all;
    let hits = this.settledHits;
    for (let link = only; link.ship !== undefined; link = link.earlier as Explanation)
      hits += link.ship.length;
    if (hits === this.settledHits || hits !== this.answers.hitCount) return;
    this.settledHits = hits;
    this.settled = withNoShips(only.fleet);
    this.all = [this.settled];
    this.candidates = [];
  }

  /** Weighs explanations and candidates, and drops those that leave a ship nowhere to lie. */
  private weigh(): void {
    const { all, unhit, candidates } = this;
    const places = this.water.places();
    const priors = this.water.priors();
    for (let at = 0; at < candidates.length; at++) candidates[at].weight = 0;
    for (let kind = 0; kind < unhit.length; kind++) unhit[kind] = 0;
    let total = 0;
    let impossible = false;
    // Neighbours in the list often differ only in where the last ship lies, and share the rest of the work.
    for (let from = 0, to = 0; from < all.length; from = to) {
      const first = all[from];
      const shared = weightOf(first.unhit, places, priors) * priorOf(first.earlier);
      let ways = 0;
      for (; to < all.length && all[to].earlier === first.earlier && all[to].fleet === first.fleet; to++) {
        const { ship } = all[to];
        if (ship !== undefined) ship.weight += shared * ship.prior;
        ways += ship !== undefined ? ship.prior : 1;
      }
      const weight = shared * ways;
      for (let link = first.earlier; link?.ship !== undefined; link = link.earlier)
        link.ship.weight += weight;
      for (let kind = 0; kind < unhit.length; kind++) unhit[kind] += weight * first.unhit[kind];
      total += weight;
      impossible ||= weight === 0;
    }
    for (let kind = 0; kind < unhit.length; kind++) unhit[kind] /= total;
    this.totalWeight = total;
    if (impossible) this.all = all.filter((one) => weightOf(one.unhit, places, priors) * priorOf(one) > 0);
    let used = 0;
    for (let at = 0; at < candidates.length; at++) {
      candidates[used] = candidates[at];
      used += Number(candidates[at].weight > 0);
    }
    shorten(candidates, used);
  }
}

function withNoShips(fleet: Fleet): Explanation {
  return { ship: undefined, box: NO_BOX, earlier: undefined, size: 0, unhit: fleet.ships, fleet };
}

/** A fleet of many kinds has too many parts to keep them all. */
const MOST_FLEETS = 10_000;

/** Some of a fleet's ships, counted by kind. It keeps the fleets with one ship fewer, so that each is made once. */
class Fleet {
  private readonly fewer: (Fleet | undefined)[];

  constructor(
    readonly ships: readonly number[],
    private readonly made = new Map<string, Fleet>(),
  ) {
    this.fewer = ships.map(() => undefined);
  }

  without(kind: number): Fleet {
    return this.fewer[kind] ?? this.make(kind);
  }

  private make(kind: number): Fleet {
    // Not `with`, whose arrays V8 no longer takes for integers.
    const ships = this.ships.slice();
    ships[kind]--;
    const fleet = this.made.get(ships.join()) ?? new Fleet(ships, this.made);
    if (this.made.size < MOST_FLEETS) {
      this.made.set(ships.join(), fleet);
      this.fewer[kind] = fleet;
    }
    return fleet;
  }
}

/** Lists the places of a ship that was first hit at a given spot. */
class FirstHits {
  /** What `find` last found, and by kind where they end. */
  readonly found: Candidate[] = [];
  readonly ends: Int32Array;
  /** By `placeIndex`. A place has only one first hit, so its object can serve game after game. */
  private readonly made: (Candidate | undefined)[];

  constructor(
    private readonly answers: Answers,
    private readonly water: OpenWater,
  ) {
    this.ends = new Int32Array(answers.lengths.length);
    this.made = new Array(answers.placeIndices).fill(undefined);
  }

  /** Lists them for the kinds that some ships have, kind by kind, and across before down. Returns how many there are. */
  find(hit: Spot, ships: readonly number[]): number {
    const { answers, found } = this;
    const { lengths, stride } = answers;
    let count = 0;
    // Only a one-cell ship sinks at its first hit.
    const farthest = answers.seen[hit] === Seen.Sinking ? 0 : lengths[0] - 1;
    // Round the latest hit there is only open water, which `reach` checks.
    const isSure = answers.anyLineFits && answers.turns[hit] === answers.hitCount - 1;
    const west = this.reach(hit, -1, farthest);
    const east = this.reach(hit, 1, farthest);
    const north = this.reach(hit, -stride, farthest);
    const south = this.reach(hit, stride, farthest);
    for (let kind = 0; kind < lengths.length; kind++) {
      const length = lengths[kind];
      for (let down = 0; down < Math.min(2, length) && ships[kind] > 0; down++) {
        const step = down ? stride : 1;
        const fewestBefore = Math.max(0, length - 1 - (down ? south : east));
        for (let before = Math.min(length - 1, down ? north : west); before >= fewestBefore; before--) {
          const start = hit - before * step;
          if ((isSure && length > 1) || answers.fits(start, step, length))
            found[count++] = this.candidate(kind, start, step, answers.turns[hit]);
        }
      }
      this.ends[kind] = count;
    }
    return count;
  }

  private candidate(kind: number, start: Spot, step: number, turn: number): Candidate {
    const { answers, made } = this;
    const index = answers.placeIndex(kind, start, step);
    made[index] ??= new Candidate(kind, start, step, answers.lengths[kind], answers.stride);
    const candidate = made[index];
    candidate.refuted = 0;
    candidate.prior = this.water.priorOf(candidate, turn);
    return candidate;
  }

  /** How far a ship first hit here can stretch one way: up to water, or an earlier hit. */
  private reach(hit: Spot, step: number, farthest: number): number {
    const { seen, turns } = this.answers;
    let reach = 0;
    for (let spot = hit + step; reach < farthest; spot += step, reach++) {
      if (seen[spot] === Seen.Water || (seen[spot] !== Seen.Nothing && turns[spot] < turns[hit])) break;
    }
    return reach;
  }
}
