import { scramble } from "../../base/random.js";
import type { Answers, Spot } from "../inference/answers.js";
import type { Layouts } from "./remaining.js";

/** An unplayed spot that some layout covers. They are numbered from 0, in reading order. */
export type Target = number;
export const NO_TARGET: Target = -1;

/** The answer to a hit says whether the ship sank, and its length if it is named. */
const SUNK = 1;
const NAME = 2;
/** The count of a target that was fired at. No number of layouts brings it up to 0. */
const PLAYED = -(2 ** 29);

class Arrays {
  /** The layouts' numbers, each group side by side, and beside them their answers to the last shot. */
  readonly order = new Int32Array(this.room);
  readonly replies = new Int32Array(this.room);
  /** For each layout, a row of places. Those that are not known to have sunk come first. */
  readonly rows = new Int32Array(this.room);
  /** For every 32 targets: a word for each layout, or each place, with a bit for those that it covers. */
  readonly layoutBits = new Int32Array(this.room);
  readonly placeBits = new Int32Array(this.room);
  /** By place: its length, where its targets begin in `placeTargets`, and the two halves of a hash of where it lies. */
  readonly lengths = new Int32Array(this.room);
  readonly firstTargets = new Int32Array(this.room);
  readonly placeTargets = new Int32Array(this.room);
  readonly lows = new Int32Array(this.room);
  readonly highs = new Int32Array(this.room);
  /** By place, its answer to a shot, and the number of that shot. */
  readonly placeReplies = new Int32Array(this.room);
  readonly repliedTo = new Int32Array(this.room);
  /** By place, how many layouts of a group use it; and the places that are used. All 0 between two counts. */
  readonly uses = new Int32Array(this.room);
  readonly used = new Int32Array(this.room);
  /** By target, `PLAYED` once the playout has fired at it, and 0 until then. */
  readonly played = new Int32Array(this.room);
  /** For each depth of a playout, and each target: how many layouts of the group cover it. */
  readonly tallies = new Int32Array(this.room);

  /** Room that is never written takes no memory. */
  constructor(readonly room: number) {}
}

/** Enough for the default effort. */
const USUAL_ROOM = 30_000;

/**
 * Nothing in the arrays outlasts an aim, so all shooters share them. V8 compiles them into each method that reads them
 * before its loops, for as long as they have not had to grow. With `| 0`, it checks a number once and not at each turn.
 */
const shared = {} as { arrays: Arrays };

/** The layouts of a playout. A group is a stretch of their order, from `from` to `to`, that has given the same answers. */
export class Groups {
  /** By target. */
  spots: Spot[] = [];
  private layouts = 0;
  private width = 0;
  private places = 0;
  /** Numbers the shots that are answered. */
  private shots = 0;
  /** What `hash` last found. */
  low = 0;
  high = 0;

  constructor(private readonly answers: Answers) {}

  /** Takes up a list, in place of the last that any shooter gave. */
  load({ count, width, rows, places, counts }: Layouts): void {
    const spots: Spot[] = [];
    const targets = new Int32Array(counts.length).fill(NO_TARGET);
    for (let spot = 0; spot < counts.length; spot++)
      if (counts[spot] > 0) targets[spot] = spots.push(spot) - 1;
    const words = Math.ceil(spots.length / 32);
    const { unhitCells, lengths } = this.answers;
    const room = Math.max(
      count * Math.max(width, words),
      places.length * Math.max(lengths[0] + 1, words),
      spots.length * (unhitCells + 2),
    );
    if (!(shared.arrays?.room >= room)) shared.arrays = new Arrays(Math.max(USUAL_ROOM, 2 * room));
    [this.spots, this.layouts, this.width, this.places] = [spots, count, width, places.length];
    this.shots = 0;
    shared.arrays.rows.set(rows.subarray(0, count * width));
    shared.arrays.played.fill(0, 0, spots.length);
    this.loadPlaces(places, targets, words);
    for (let word = 0; word < words; word++) this.loadLayouts(word);
  }

  /** Makes all the layouts one group, and tallies it at depth 0. */
  reset(counts: Int32Array): void {
    const { order, tallies } = shared.arrays;
    const { layouts, spots } = this;
    for (let at = 0; at < layouts; at++) order[at] = at;
    for (let target = 0; target < spots.length; target++) tallies[target] = counts[spots[target]];
  }

  /** Starts the tally of a group, whose layouts have `ships` places that are not known to have sunk. */
  tally(depth: number, from: number, to: number, ships: number): void {
    const { tallies, played } = shared.arrays;
    const targets = this.spots.length;
    const first = depth * targets;
    for (let target = 0; target < targets; target++) tallies[(first + target) | 0] = played[target];
    this.count(depth, from, to, ships, 1);
  }

  /** Counts some layouts in, or with -1 out again. They share most of their places, so it counts those first. */
  count(depth: number, from: number, to: number, ships: number, change: 1 | -1): void {
    const { order, rows, uses, used, firstTargets, placeTargets, tallies } = shared.arrays;
    const width = this.width | 0;
    let different = 0;
    for (let nth = 0; nth < ships; nth++) {
      for (let at = from | 0, end = to | 0; at < end; at++) {
        const place = rows[(Math.imul(order[at], width) + nth) | 0];
        const before = uses[place];
        uses[place] = before + 1;
        used[different] = place;
        different = (different + ((before - 1) >>> 31)) | 0;
      }
    }
    const first = depth * this.spots.length;
    for (let at = 0; at < different; at++) {
      const place = used[at];
      const layouts = Math.imul(change, uses[place]);
      uses[place] = 0;
      for (let entry = firstTargets[place], end = firstTargets[place + 1]; entry < end; entry++)
        tallies[(first + placeTargets[entry]) | 0] += layouts;
    }
  }

  /** How many layouts of a tally cover a target. It is under 0 for one that was fired at. */
  countAt(depth: number, target: Target): number {
    return shared.arrays.tallies[depth * this.spots.length + target];
  }

  /** The first target that the most layouts of a tally cover, or `NO_TARGET`. */
  likeliest(depth: number): Target {
    const { tallies } = shared.arrays;
    const first = depth * this.spots.length;
    let best = first + NO_TARGET;
    for (let at = first, end = first + this.spots.length, most = 0; at < end; at++) {
      if (tallies[at] <= most) continue;
      most = tallies[at];
      best = at;
    }
    return best - first;
  }

  /** Fires at a group. Its misses keep their order, its hits come last, and this returns where those begin. */
  fire(depth: number, from: number, to: number, target: Target): number {
    const { order, layoutBits, played, tallies } = shared.arrays;
    played[target] = PLAYED;
    tallies[depth * this.spots.length + target] = PLAYED;
    const first = (target >> 5) * this.layouts;
    const shift = target & 31;
    let hit = from | 0;
    // It always swaps, since a branch would often be mispredicted.
    for (let at = hit, end = to | 0; at < end; at++) {
      const layout = order[at];
      order[at] = order[hit];
      order[hit] = layout;
      hit = (hit + ((~layoutBits[(first + layout) | 0] >> shift) & 1)) | 0;
    }
    return hit;
  }

  takeBack(target: Target): void {
    shared.arrays.played[target] = 0;
  }

  /**
   * Notes what the referee would say of a hit in some layouts, and puts the ship that was hit last among those afloat.
   * Ships of one kind go by one name. Returns whether it says the same in all, and sinks nothing.
   */
  answer(from: number, to: number, ships: number, target: Target): boolean {
    const { order, replies, rows, placeBits, placeReplies, repliedTo } = shared.arrays;
    const width = this.width | 0;
    const first = (target >> 5) * this.places;
    const bit = 1 << target;
    const last = ships - 1;
    const shot = ++this.shots;
    let some = 0;
    let all = -1;
    for (let at = from | 0, end = to | 0; at < end; at++) {
      const row = Math.imul(order[at], width);
      let entry = row;
      while ((placeBits[(first + rows[entry]) | 0] & bit) === 0) entry++;
      const place = rows[entry];
      if (repliedTo[place] !== shot) {
        repliedTo[place] = shot;
        placeReplies[place] = this.replyOf(place);
      }
      const reply = placeReplies[place];
      replies[at] = reply;
      some |= reply;
      all &= reply;
      rows[entry] = rows[(row + last) | 0];
      rows[(row + last) | 0] = place;
    }
    return some === all && (some & SUNK) === 0;
  }

  /** 1 if the answer in the layout at this position was that a ship sank, else 0. */
  sank(at: number): number {
    return shared.arrays.replies[at] & SUNK;
  }

  /** Brings the layouts that answered like the last one next to it, and returns where they begin. */
  gatherLastAnswer(from: number, to: number): number {
    const { order, replies } = shared.arrays;
    const answer = replies[to - 1];
    let group = to;
    for (let at = to - 1; at >= from; at--) {
      const layout = order[at];
      const reply = replies[at];
      order[at] = order[group - 1];
      replies[at] = replies[group - 1];
      order[group - 1] = layout;
      replies[group - 1] = reply;
      group = (group - (((reply ^ answer) - 1) >>> 31)) | 0;
    }
    return group;
  }

  /** A place of the layout at some position, as an index into the list's places. */
  placeAt(at: number, nth: number): number {
    const { order, rows } = shared.arrays;
    return rows[(Math.imul(order[at], this.width) + nth) | 0];
  }

  /** How many of a place's cells are unhit. */
  intact(place: number): number {
    const { firstTargets, placeTargets, played } = shared.arrays;
    let intact = 0;
    for (let entry = firstTargets[place], end = firstTargets[place + 1]; entry < end; entry++)
      intact += 1 + (played[placeTargets[entry]] >> 31);
    return intact;
  }

  /** Whether a group's last ship has no hit. Its layouts all have the same number of cells left. */
  isUnhit(from: number, to: number): boolean {
    const { order, rows, lengths } = shared.arrays;
    const width = this.width | 0;
    const left = this.intact(this.placeAt(from, 0));
    for (let at = from | 0, end = to | 0; at < end; at++)
      if (lengths[rows[Math.imul(order[at], width)]] !== left) return false;
    return true;
  }

  /** Hashes where some layouts' last ship lies, which is the same in every game. The hashes of parts add up. */
  hash(from: number, to: number): void {
    const { order, rows, lows, highs } = shared.arrays;
    const width = this.width | 0;
    let low = 0;
    let high = 0;
    for (let at = from | 0, end = to | 0; at < end; at++) {
      const place = rows[Math.imul(order[at], width)];
      low = (low + lows[place]) | 0;
      high = (high + highs[place]) | 0;
    }
    this.low = low;
    this.high = high;
  }

  private replyOf(place: number): number {
    const { sinking, sunkShip, hitShip } = this.answers.reveals;
    const sunk = sinking && this.intact(place) === 0;
    return (sunk ? SUNK : 0) + ((sunk ? sunkShip : hitShip) ? NAME * shared.arrays.lengths[place] : 0);
  }

  private loadPlaces(places: Layouts["places"], targets: Int32Array, words: number): void {
    const { lengths, lows, highs, repliedTo, firstTargets, placeTargets, placeBits } = shared.arrays;
    placeBits.fill(0, 0, words * places.length);
    let entries = 0;
    for (let place = 0; place < places.length; place++) {
      const { start, step, length, box } = places[place];
      lengths[place] = length;
      lows[place] = scramble(box);
      highs[place] = scramble(~box);
      repliedTo[place] = 0;
      for (let at = 0; at < length; at++) {
        const target = targets[start + at * step];
        if (target === NO_TARGET) continue;
        placeTargets[entries++] = target;
        placeBits[(target >> 5) * places.length + place] |= 1 << target;
      }
      firstTargets[place + 1] = entries;
    }
  }

  private loadLayouts(word: number): void {
    const { rows, placeBits, layoutBits } = shared.arrays;
    const { layouts, width } = this;
    const firstPlace = word * this.places;
    for (let layout = 0, entry = 0; layout < layouts; layout++) {
      let bits = 0;
      for (const end = entry + width; entry < end; entry++) bits |= placeBits[(firstPlace + rows[entry]) | 0];
      layoutBits[word * layouts + layout] = bits;
    }
  }
}
