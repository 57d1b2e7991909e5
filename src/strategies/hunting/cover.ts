import type { Chart, Spot } from "../../inference/chart.js";

/**
 * Finds the spots that belong to some smallest set of shots that meets every place of a two-cell ship.
 * That is a minimum vertex cover of the open water, and by Kőnig's theorem those spots are the ones
 * that every maximum matching of neighbours must use.
 */
export class Cover {
  /** After `find`, 1 for the open spots that are in no smallest set. */
  readonly wasteful: Uint8Array;

  /** Each spot's neighbour in the matching, or 0. */
  private readonly partners: Int16Array;
  /** For each entry of the queue, the entry that led to it. */
  private readonly cameFrom: Int16Array;
  private readonly queue: Int16Array;
  private readonly steps: Int32Array;

  constructor(private readonly chart: Chart) {
    this.wasteful = new Uint8Array(chart.size);
    this.partners = new Int16Array(chart.size);
    this.cameFrom = new Int16Array(chart.size);
    this.queue = new Int16Array(chart.size);
    this.steps = Int32Array.of(1, chart.stride, -1, -chart.stride);
  }

  /** Mends the matching that it had last time: the answer does not depend on which one that was. */
  find(open: Uint8Array): void {
    const { partners, wasteful } = this;
    const { spots } = this.chart;
    for (let cell = 0; cell < spots.length; cell++) {
      const spot = spots[cell];
      partners[spot] *= open[spot] & open[partners[spot]];
    }
    wasteful.fill(0);
    for (let cell = 0; cell < spots.length; cell++) {
      const spot = spots[cell];
      // Open, and with nobody.
      if (partners[spot] < open[spot]) this.explore(spot, open);
    }
  }

  /** Marks the spots that could be left unmatched in place of `root`, unless it finds `root` a partner. */
  private explore(root: Spot, open: Uint8Array): void {
    const { partners, wasteful, cameFrom, queue, steps } = this;
    let queued = 1;
    queue[0] = root;
    wasteful[root] = 1;
    cameFrom[0] = -1;
    for (let at = 0; at < queued; at++) {
      for (let side = 0; side < 4; side++) {
        const neighbour = queue[at] + steps[side];
        const partner = partners[neighbour];
        if (partner < open[neighbour]) {
          this.swapAlong(at, neighbour);
          while (queued > 0) wasteful[queue[--queued]] = 0;
          return;
        }
        // Always writes, and keeps the spot only if it is new: a branch would often be mispredicted.
        const isNew = open[neighbour] & ~wasteful[partner];
        wasteful[partner] |= isNew;
        cameFrom[queued] = at;
        queue[queued] = partner;
        queued += isNew;
      }
    }
  }

  private swapAlong(last: number, unmatched: Spot): void {
    const { partners, cameFrom, queue } = this;
    for (let at = last, free = unmatched; at >= 0; at = cameFrom[at]) {
      const spot = queue[at];
      const freed = partners[spot];
      partners[spot] = free;
      partners[free] = spot;
      free = freed;
    }
  }
}
