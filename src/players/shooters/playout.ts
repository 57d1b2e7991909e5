import { scramble } from "../../base/random.js";
import type { Spot } from "../inference/answers.js";
import type { Belief } from "../inference/belief.js";
import type { Candidate } from "../inference/explanations.js";
import { Cover } from "./cover.js";
import { Groups, NO_TARGET, type Target } from "./groups.js";
import type { HuntWeights, Spacing, WeightsFor } from "./hunting.js";
import type { Layouts } from "./remaining.js";

/** With fewer layouts than this, a cover is not worth finding. */
const COVER_FROM = 24;
/** The places of a longer ship through one spot are too many for the bits of a small integer. */
const LONGEST_CROSS = 14;

/**
 * Plays the rest of a game in every listed layout at once. Layouts that have given the same answers form a
 * group and get the same next shot, so no shot is chosen with knowledge that a player would lack.
 */
export class Playout {
  private readonly groups: Groups;
  private readonly cover: Cover;
  private readonly open: Uint8Array;
  /** The shots fired on the way to the group being played. */
  private readonly shots: Target[] = [];
  /** How many of them `spacing` and `open` have taken in. Only a hunt needs that, and most are taken back before one. */
  private spaced = 0;
  /**
   * Different first shots often lead to the same misses in another order, so those before any hit go by their shots.
   * They are forgotten with each list of layouts: an aim must follow from the answers alone.
   */
  private readonly firstMisses = new Memory(1 << 8);
  /** The hunt for a last ship has no weights. It depends only on the places left, and so serves game after game. */
  private readonly lastHunts = new Memory(1 << 12);
  /** The misses after a last ship's first hit, by `crossOf` its places. */
  private readonly crosses = new Map<number, number>();

  /** It borrows the shooter's spacing, and leaves it as it was. */
  constructor(
    private readonly belief: Belief,
    private readonly layouts: Layouts,
    private readonly spacing: Spacing,
    private readonly weightsFor: WeightsFor,
  ) {
    this.groups = new Groups(belief.answers);
    this.open = new Uint8Array(belief.answers.size);
    this.cover = new Cover(belief.answers, this.open);
  }

  /**
   * For each of some first shots that may hit, the misses in all the listed layouts together. The hits are the same
   * whatever is played.
   */
  misses(firstShots: readonly Spot[]): number[] {
    const { groups, layouts } = this;
    groups.load(layouts);
    this.open.set(this.belief.water.open);
    this.firstMisses.clear();
    return firstShots.map((spot) => {
      groups.reset(layouts.counts);
      return this.play(0, 0, layouts.count, layouts.width, groups.spots.indexOf(spot));
    });
  }

  /** The misses of a group whose layouts have `ships` not known to have sunk. Only the whole list has a first shot. */
  private play(depth: number, from: number, to: number, ships: number, first: Target): number {
    const shotsBefore = this.shots.length;
    const misses =
      ships === 1 && this.groups.isUnhit(from, to)
        ? this.huntLastShip(depth, from, to, first)
        : this.followMisses(depth, from, to, ships, first);
    while (this.shots.length > shotsBefore) this.takeBack();
    return misses;
  }

  /** Follows a group through its misses, and sends the layouts that are hit off in groups of their own. */
  private followMisses(depth: number, from: number, end: number, ships: number, first: Target): number {
    const { groups, firstMisses } = this;
    const { opened } = firstMisses;
    if (depth > 0) groups.tally(depth, from, end, ships);
    let misses = 0;
    for (let to = end, shot = first, hash = 1; ; shot = NO_TARGET) {
      if (shot === NO_TARGET) shot = this.choose(depth, from, to, ships);
      if (shot === NO_TARGET) break;
      const hit = this.fire(depth, from, to, shot);
      misses += hit - from;
      hash = (hash + scramble(~shot)) | 0;
      // A sure hit that tells nothing leaves the group as it was.
      if (groups.answer(hit, to, ships, shot) && hit === from) {
        hash = scramble(hash);
        continue;
      }
      misses += this.playHits(depth + 1, hit, to, ships);
      if (hit - from < 2) break;
      const known = depth === 0 ? firstMisses.open(hash, 0, misses) : UNKNOWN;
      if (known !== UNKNOWN) {
        misses += known;
        break;
      }
      this.keepMisses(depth, from, hit, to, ships);
      to = hit;
    }
    firstMisses.close(opened, misses);
    return misses;
  }

  /** The misses of the layouts that a shot has hit, in one group for each answer. */
  private playHits(depth: number, from: number, end: number, ships: number): number {
    const { groups } = this;
    let misses = 0;
    for (let to = end, group = end; to > from; to = group) {
      const left = ships - groups.sank(to - 1);
      group = groups.gatherLastAnswer(from, to);
      if (to - group > 1 && left > 0) misses += this.play(depth, group, to, left, NO_TARGET);
    }
    return misses;
  }

  /** Like `followMisses`, for a last ship that has no hit. Much of what it meets has been met before. */
  private huntLastShip(depth: number, from: number, end: number, first: Target): number {
    const { groups, lastHunts } = this;
    const { opened } = lastHunts;
    groups.hash(from, end);
    let { low, high } = groups;
    let misses = 0;
    for (let to = end, tallied = end, shot = first; to - from > 1 || shot !== NO_TARGET; shot = NO_TARGET) {
      if (shot === NO_TARGET) {
        const known = lastHunts.open(low, high, misses);
        if (known !== UNKNOWN) {
          misses += known;
          break;
        }
        if (to === end) groups.tally(depth, from, to, 1);
        else this.keepMisses(depth, from, to, tallied, 1);
        tallied = to;
        shot = groups.likeliest(depth);
        if (shot === NO_TARGET) break;
      }
      const hit = this.fire(depth, from, to, shot);
      misses += hit - from + this.sink(depth + 1, hit, to, groups.spots[shot]);
      groups.hash(hit, to);
      low = (low - groups.low) | 0;
      high = (high - groups.high) | 0;
      to = hit;
    }
    lastHunts.close(opened, misses);
    return misses;
  }

  /** The misses after the last ship's first hit, which depend only on the cross that its places make. */
  private sink(depth: number, from: number, to: number, hit: Spot): number {
    if (to - from < 2) return 0;
    const cross = this.crossOf(from, to, hit);
    const known = this.crosses.get(cross);
    if (known !== undefined) return known;
    const misses = this.play(depth, from, to, 1, NO_TARGET);
    if (cross !== 0) this.crosses.set(cross, misses);
    return misses;
  }

  /** A bit for each place, by how it lies on the hit, and one for their length; or 0 if bits cannot say it. */
  private crossOf(from: number, to: number, hit: Spot): number {
    const { length } = this.placeAt(from, 0);
    if (length > LONGEST_CROSS) return 0;
    let cross = 1 << (2 * length);
    for (let at = from; at < to; at++) {
      const { start, step } = this.placeAt(at, 0);
      const bit = 1 << (2 * (((hit - start) / step) | 0) + Number(step === 1));
      if ((cross & bit) !== 0) return 0;
      cross |= bit;
    }
    return cross;
  }

  /** Leaves in a group's tally only the layouts before `hit`, in whichever way is quicker. */
  private keepMisses(depth: number, from: number, hit: number, to: number, ships: number): void {
    if (to - hit > hit - from) this.groups.tally(depth, from, hit, ships);
    else this.groups.count(depth, hit, to, ships, -1);
  }

  private choose(depth: number, from: number, to: number, ships: number): Target {
    const weights = ships > 1 ? this.weightsOf(from, ships) : undefined;
    return weights ? this.chooseByWeights(depth, to - from, weights) : this.groups.likeliest(depth);
  }

  /** How to hunt in a group, judged from one of its layouts. With a ship wounded, there is no hunt. */
  private weightsOf(at: number, afloat: number): HuntWeights | undefined {
    const { groups } = this;
    let ships = 0;
    let pair = false;
    for (let nth = 0; nth < afloat; nth++) {
      const intact = groups.intact(groups.placeAt(at, nth));
      if (intact === 0) continue;
      if (intact < this.placeAt(at, nth).length) return undefined;
      ships++;
      pair ||= intact === 2;
    }
    return this.weightsFor(pair, ships);
  }

  /** A target that is sure to hit; else the one that most layouts cover, times the hunt's weights. */
  private chooseByWeights(depth: number, layouts: number, weights: HuntWeights): Target {
    const { groups, spacing, shots } = this;
    const { spots } = groups;
    for (; this.spaced < shots.length; this.spaced++) {
      spacing.count(spots[shots[this.spaced]], 1);
      this.open[spots[shots[this.spaced]]] = 0;
    }
    const waste = layouts >= COVER_FROM ? 1 - weights.offCover : 0;
    if (waste > 0) this.cover.find();
    let best = NO_TARGET;
    for (let target = 0, most = 0; target < spots.length; target++) {
      const count = groups.countAt(depth, target);
      if (count === layouts) return target;
      const spot = spots[target];
      const score =
        count * (weights.spacing[spacing.patterns[spot]] * (1 - waste * this.cover.excluded[spot]));
      if (score <= most) continue;
      most = score;
      best = target;
    }
    return best;
  }

  private placeAt(at: number, nth: number): Candidate {
    return this.layouts.places[this.groups.placeAt(at, nth)];
  }

  private fire(depth: number, from: number, to: number, shot: Target): number {
    this.shots.push(shot);
    return this.groups.fire(depth, from, to, shot);
  }

  private takeBack(): void {
    const shot = this.shots.pop() as Target;
    this.groups.takeBack(shot);
    if (this.spaced <= this.shots.length) return;
    const spot = this.groups.spots[shot];
    this.spaced--;
    this.spacing.count(spot, -1);
    this.open[spot] = this.belief.water.open[spot];
  }
}

const UNKNOWN = -1;
/** An entry is the two halves of a hash, and its misses. */
const ENTRY = 3;

/** The misses of groups, by their hash. A new entry takes the place of an old one. */
class Memory {
  private readonly table: Int32Array;
  /** The groups that are being played, with the misses that their line of play had before them. */
  private readonly stack: number[] = [];

  /** The size is a power of two. */
  constructor(private readonly size: number) {
    this.table = new Int32Array(ENTRY * size);
  }

  get opened(): number {
    return this.stack.length;
  }

  clear(): void {
    this.table.fill(0);
  }

  /** A group's misses; or `UNKNOWN`, and then the group stays open until its line of play ends. */
  open(low: number, high: number, missesBefore: number): number {
    const { table } = this;
    const at = ENTRY * (low & (this.size - 1));
    if (table[at] === low && table[at + 1] === high) return table[at + 2];
    this.stack.push(low, high, missesBefore);
    return UNKNOWN;
  }

  /** Ends the line of play that began when so much was `opened`. */
  close(opened: number, misses: number): void {
    const { table, stack } = this;
    while (stack.length > opened) {
      const missesBefore = stack.pop() as number;
      const high = stack.pop() as number;
      const low = stack.pop() as number;
      const at = ENTRY * (low & (this.size - 1));
      table[at] = low;
      table[at + 1] = high;
      table[at + 2] = misses - missesBefore;
    }
  }
}
