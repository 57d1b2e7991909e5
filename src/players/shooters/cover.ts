import type { Answers, Spot } from "../inference/answers.js";

/**
 * Finds the spots that belong to some smallest set of shots that meets every place of a two-cell ship.
 * That is a minimum vertex cover of the open water, and by Kőnig's theorem those spots are the ones
 * that every maximum matching of neighbours must use.
 */
export class Cover {
  /** After `find`, 1 for the open spots that are in no smallest set. */
  readonly excluded: Uint8Array;

  /** Each spot's neighbour in the matching, or 0. */
  private readonly mates: Int16Array;
  /** For each entry of the queue, the entry that led to it. */
  private readonly cameFrom: Int16Array;
  private readonly queue: Int16Array;
  private readonly steps: Int32Array;
  /** The water that the matching is of. */
  private readonly wasOpen: Uint8Array;
  /** The two again, four spots to a word. */
  private readonly words: Int32Array;
  private readonly oldWords: Int32Array;

  /** It follows `open`, which starts at a word of its buffer. */
  constructor(
    answers: Answers,
    private readonly open: Uint8Array,
  ) {
    this.excluded = new Uint8Array(answers.size);
    this.mates = new Int16Array(answers.size);
    this.cameFrom = new Int16Array(answers.size);
    this.queue = new Int16Array(answers.size);
    this.wasOpen = new Uint8Array(answers.size);
    // The spots past the last whole word are on the frame.
    this.words = new Int32Array(open.buffer, open.byteOffset, answers.size >> 2);
    this.oldWords = new Int32Array(this.wasOpen.buffer, 0, answers.size >> 2);
    this.steps = Int32Array.of(1, answers.stride, -1, -answers.stride);
  }

  /** Repairs the previous matching: the result does not depend on which one that was. */
  find(): void {
    const { mates, excluded, open, wasOpen, words, oldWords } = this;
    let marksHold = true;
    for (let word = 0; word < words.length; word++) {
      if (words[word] === oldWords[word]) continue;
      for (let spot = 4 * word; spot < 4 * word + 4; spot++) {
        if (open[spot] === wasOpen[spot]) continue;
        // Closing a spot that every maximum matching uses leaves this one maximum, and unmarks no spot.
        marksHold &&= open[spot] === 0 && excluded[spot] === 0;
        const mate = mates[spot];
        wasOpen[spot] = open[spot];
        mates[spot] = 0;
        mates[mate] = 0;
        if (marksHold && excluded[mate] === 0) this.explore(mate, wasOpen);
      }
    }
    if (marksHold) return;
    excluded.fill(0);
    for (let spot = 0; spot < open.length; spot++) {
      // Open and unmatched.
      if (mates[spot] < open[spot]) this.explore(spot, open);
    }
  }

  /** Marks the spots that could be left unmatched in place of `root`, unless it finds `root` a mate. */
  private explore(root: Spot, open: Uint8Array): void {
    const { mates, excluded, cameFrom, queue, steps } = this;
    let queued = 1;
    queue[0] = root;
    excluded[root] = 1;
    cameFrom[0] = -1;
    for (let at = 0; at < queued; at++) {
      for (let side = 0; side < 4; side++) {
        const neighbour = queue[at] + steps[side];
        const mate = mates[neighbour];
        if (mate < open[neighbour]) {
          this.swapAlong(at, neighbour);
          while (queued > 0) excluded[queue[--queued]] = 0;
          return;
        }
        // Always writes, and keeps the spot only if it is new: a branch would often be mispredicted.
        const isNew = open[neighbour] & ~excluded[mate];
        excluded[mate] |= isNew;
        cameFrom[queued] = at;
        queue[queued] = mate;
        queued += isNew;
      }
    }
  }

  private swapAlong(last: number, unmatched: Spot): void {
    const { mates, cameFrom, queue } = this;
    for (let at = last, free = unmatched; at >= 0; at = cameFrom[at]) {
      const spot = queue[at];
      const freed = mates[spot];
      mates[spot] = free;
      mates[free] = spot;
      free = freed;
    }
  }
}
