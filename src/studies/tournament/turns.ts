import type { Entrant } from "../../hosts/entrant.js";

/** Later than any turn. */
const UNPLANNED = 2 ** 40;

/** When each entrant plays next, so that at the cap on processes the pool ends the one that is needed last. */
export class Turns {
  private readonly waiting = new Map<Entrant, Set<number>>();
  private readonly places = new Map<Entrant, number>();
  private planned = 0;

  /** Gives the order of the players. The first ones finish their pairs first. */
  seat(entrants: readonly Entrant[]): void {
    for (const [place, entrant] of entrants.entries()) this.places.set(entrant, place);
  }

  /** Gives these entrants the next turn, which lasts until the work is done. */
  take<Value>(entrants: readonly Entrant[], work: Promise<Value>): Promise<Value> {
    const turn = this.planned++;
    for (const entrant of entrants)
      this.waiting.set(entrant, (this.waiting.get(entrant) ?? new Set()).add(turn));
    return work.finally(() => {
      for (const entrant of entrants) this.waiting.get(entrant)?.delete(turn);
    });
  }

  readonly nextUse = (entrant: Entrant): number => {
    const [next] = this.waiting.get(entrant) ?? [];
    return next ?? UNPLANNED - (this.places.get(entrant) ?? 0);
  };
}
