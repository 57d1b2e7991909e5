import { type Answers, Seen, type Spot } from "./answers.js";
import { Candidate, covers, type Explanation, stillFits, weightOf } from "./explanation.js";
import type { OpenWater } from "./open-water.js";

/** Once so few of the explanations kept are left, those that were dropped may matter. */
const THINNED = 1 / 4;
/** Each shot earns this many passes over a full list, to be spent on starting again. */
const PASSES_PER_SHOT = 4;
/** A failed start is tried again with a list this many times longer, while that takes few enough steps. */
const WIDER = 8;
const MOST_WORK = 4_000_000;

/** The ways to explain the hits and sinkings. Past a limit, it keeps those that need the fewest ships. */
export class Explanations {
  /** Fewest ships first. Empty if none was found within the limit. */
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
  private mostKept = 0;
  private budget = 0;

  constructor(
    private readonly answers: Answers,
    private readonly water: OpenWater,
    private readonly limit: number,
  ) {
    this.gap = answers.rules.touching === "allowed" ? 0 : 1;
    this.cornersMayTouch = answers.rules.touching === "corners";
    this.unhit = new Float64Array(answers.lengths.length);
  }

  start(): void {
    this.budget = 0;
    this.rebuild();
  }

  /** Takes in the answer at a spot, after `answers` and `water` have. */
  observe(spot: Spot): void {
    const { answers } = this;
    const missed = answers.seen[spot] === Seen.Water;
    const row = (spot / answers.stride) | 0;
    const column = spot - row * answers.stride;
    // An answer refutes only places that cover it, unless it is a hit and ships keep apart or hits are named.
    const farReaching = !answers.anyLineFits;
    let refuted = false;
    for (const candidate of this.candidates) {
      if (missed) candidate.fits = !candidate.covers(row, column);
      else if (farReaching || candidate.covers(row, column)) {
        candidate.fits = answers.fits(candidate.start, candidate.step, candidate.length);
      }
      refuted ||= !candidate.fits;
    }
    if (refuted) this.all = this.all.filter(stillFits);
    if (!missed) this.explain(spot, this.limit);
    this.weigh();
    this.budget += PASSES_PER_SHOT * this.limit;
    const thinned = !this.complete && this.all.length <= THINNED * this.mostKept;
    const justLost = this.all.length === 0 && this.mostKept > 0;
    if (thinned && (justLost || this.budget > 0)) this.rebuild();
  }

  /** Explains the hits again from the first. With hindsight far fewer places fit, so fewer are dropped. */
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

  private explainAll(limit: number): void {
    const { hits, hitCount, fleet } = this.answers;
    this.all = [{ ship: undefined, earlier: undefined, size: 0, unhit: fleet }];
    this.candidates = [];
    this.complete = true;
    for (let turn = 0; turn < hitCount; turn++) {
      this.explain(hits[turn], limit);
      this.budget -= this.all.length;
    }
    this.weigh();
  }

  /** Keeps the explanations that cover a hit, and adds a ship to the others in every way. */
  private explain(hit: Spot, limit: number): void {
    const row = (hit / this.answers.stride) | 0;
    const column = hit - row * this.answers.stride;
    const kept: Explanation[] = [];
    const lacking: Explanation[] = [];
    for (const explanation of this.all) (covers(explanation, row, column) ? kept : lacking).push(explanation);
    if (lacking.length === 0) return;

    const added = this.firstHitAt(hit);
    const all: Explanation[] = [];
    let next = 0;
    for (const explanation of lacking) {
      while (next < kept.length && kept[next].size <= explanation.size + 1) all.push(kept[next++]);
      if (all.length > limit) break;
      this.extend(explanation, added, all);
    }
    while (next < kept.length) all.push(kept[next++]);
    if (all.length > limit) {
      all.length = limit;
      this.complete = false;
    }
    this.all = all;
    this.mostKept = Math.max(this.mostKept, all.length);
    for (const candidate of added) this.candidates.push(candidate);
  }

  /** The places of a ship that was first hit here, kind by kind. */
  private firstHitAt(hit: Spot): Candidate[] {
    const { answers } = this;
    const { lengths, stride } = answers;
    const found: Candidate[] = [];
    // Round the latest hit there is only open water, which `reach` has seen to.
    const isSure =
      answers.anyLineFits && answers.turns[hit] === answers.hitCount - 1 && answers.seen[hit] === Seen.Hit;
    const west = this.reach(hit, -1);
    const east = this.reach(hit, 1);
    const north = this.reach(hit, -stride);
    const south = this.reach(hit, stride);
    for (let kind = 0; kind < lengths.length; kind++) {
      const length = lengths[kind];
      for (let down = 0; down < Math.min(2, length); down++) {
        const step = down ? stride : 1;
        const fewestBefore = Math.max(0, length - 1 - (down ? south : east));
        for (let before = Math.min(length - 1, down ? north : west); before >= fewestBefore; before--) {
          const start = hit - before * step;
          if ((isSure && length > 1) || answers.fits(start, step, length))
            found.push(new Candidate(kind, start, step, length, stride));
        }
      }
    }
    return found;
  }

  /** How far a ship first hit here can stretch one way: up to water, or an earlier hit. */
  private reach(hit: Spot, step: number): number {
    const { seen, turns, lengths } = this.answers;
    let reach = 0;
    for (let spot = hit + step; reach < lengths[0] - 1; spot += step, reach++) {
      if (seen[spot] === Seen.Water || (seen[spot] !== Seen.Nothing && turns[spot] < turns[hit])) break;
    }
    return reach;
  }

  private extend(earlier: Explanation, added: readonly Candidate[], into: Explanation[]): void {
    let kind = -1;
    let unhit: number[] = [];
    for (const ship of added) {
      if (earlier.unhit[ship.kind] === 0 || this.clashes(earlier, ship)) continue;
      if (ship.kind !== kind) {
        kind = ship.kind;
        unhit = earlier.unhit.slice();
        unhit[kind]--;
      }
      into.push({ ship, earlier, size: earlier.size + 1, unhit });
    }
  }

  private clashes(explanation: Explanation, { top, left, bottom, right }: Candidate): boolean {
    const { gap, cornersMayTouch } = this;
    for (let link = explanation; link.ship; link = link.earlier as Explanation) {
      const other = link.ship;
      if (!other.meets(top - gap, left - gap, bottom + gap, right + gap)) continue;
      if (!cornersMayTouch || other.meets(top - 1, left, bottom + 1, right)) return true;
      if (other.meets(top, left - 1, bottom, right + 1)) return true;
    }
    return false;
  }

  /** Weighs explanations and candidates, and drops those that leave a ship nowhere to lie. */
  private weigh(): void {
    const { all, unhit } = this;
    const places = this.water.places();
    for (const candidate of this.candidates) candidate.weight = 0;
    for (let kind = 0; kind < unhit.length; kind++) unhit[kind] = 0;
    let total = 0;
    let impossible = false;
    // Neighbours in the list often differ only in where the last ship lies, and then weigh the same.
    for (let from = 0, to = 0; from < all.length; from = to) {
      const first = all[from];
      const each = weightOf(first.unhit, places);
      for (; to < all.length && all[to].unhit === first.unhit; to++) {
        const { ship } = all[to];
        if (ship) ship.weight += each;
      }
      const weight = each * (to - from);
      for (let link = first.earlier; link?.ship; link = link.earlier) link.ship.weight += weight;
      for (let kind = 0; kind < unhit.length; kind++) unhit[kind] += weight * first.unhit[kind];
      total += weight;
      impossible ||= each === 0;
    }
    for (let kind = 0; kind < unhit.length; kind++) unhit[kind] /= total;
    this.totalWeight = total;
    if (impossible) this.all = all.filter((explanation) => weightOf(explanation.unhit, places) > 0);
    this.candidates = this.candidates.filter((candidate) => candidate.weight > 0);
  }
}
