import { Differences } from "../../analysis/differences.js";
import { nextLook, pairedEstimate } from "../../analysis/estimate.js";
import { isSettled, type Standard } from "../../analysis/verdict.js";
import type { NavalChunk } from "../../hosts/scores.js";
import { pairsAmong } from "./comparison.js";

/** When a run may stop before its last game. */
export interface Stopping extends Omit<Standard, "pairs"> {
  readonly gate: boolean;
}

/** Follows a run, pair by pair. It looks at fixed numbers of games, so where it stops owes nothing to the chunks. */
export class Pairing {
  games = 0;
  settled = false;

  private pairs: { a: number; b: number; differences: Differences }[] | undefined;
  /** For each strategy, the first game that took each number of shots. */
  private firstGames: Map<number, number>[] = [];
  private look: number;

  constructor(private readonly stopping?: Stopping) {
    this.look = stopping ? nextLook(0) : Number.POSITIVE_INFINITY;
  }

  differences(a: number, b: number): Differences | undefined {
    return this.pairs?.find((pair) => pair.a === a && pair.b === b)?.differences;
  }

  firstGameWith(strategy: number, shots: number): number {
    return this.firstGames[strategy].get(shots) as number;
  }

  /** Takes the next chunk. Once every pair is settled, returns how many of its games that took. */
  readonly observe = (chunk: NavalChunk): number | undefined => {
    for (let done = 0; done < chunk.count; ) {
      const end = Math.min(chunk.count, done + this.look - this.games);
      this.add(chunk, done, end);
      done = end;
      if (this.games < this.look) break;
      this.settled = this.allSettled();
      if (this.settled) return done;
      this.look = nextLook(this.games);
    }
    return undefined;
  };

  private add({ first, strategies }: NavalChunk, from: number, to: number): void {
    if (this.pairs === undefined) {
      this.pairs = pairsAmong(strategies.length).map(([a, b]) => ({ a, b, differences: new Differences() }));
      this.firstGames = strategies.map(() => new Map());
    }
    for (const { a, b, differences } of this.pairs) {
      const [ofA, ofB] = [strategies[a].shots, strategies[b].shots];
      for (let at = from; at < to; at++) differences.add(first + at, ofA[at], ofB[at]);
    }
    for (const [strategy, { shots }] of strategies.entries()) {
      const firstGames = this.firstGames[strategy];
      for (let at = from; at < to; at++)
        if (!firstGames.has(shots[at])) firstGames.set(shots[at], first + at);
    }
    this.games += to - from;
  }

  private allSettled(): boolean {
    const { pairs = [], stopping } = this;
    const standard = { ...(stopping as Stopping), pairs: pairs.length };
    return pairs.every(({ differences }) =>
      isSettled(pairedEstimate(differences.moments()), standard, standard.gate),
    );
  }
}
