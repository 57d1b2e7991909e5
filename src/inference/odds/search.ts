import type { Work } from "../layouts/sweep.js";
import type { Candidate, Position } from "./position.js";

/** The candidates that a search may look at. */
const MOST_LOOKS = 20_000_000;

/**
 * Looks for one layout that agrees with the answers, always covering the hit with the fewest options
 * next. Gives its ships, `"none"` if there is proved to be none, or `"unknown"` if the search grew too long.
 */
export function* findLayout(position: Position): Work<Candidate[] | "none" | "unknown"> {
  const { hits, covering, unhit, left, laid, answers } = position;
  const forced = laid.length;
  let looks = 0;
  let pauses = 0;

  function* layOneOf(options: readonly Candidate[], from: number, areHit: boolean): Work<boolean> {
    for (let at = from; at < options.length && looks < MOST_LOOKS; at++) {
      if (++looks >> 17 > pauses) {
        pauses = looks >> 17;
        yield;
      }
      if (!position.canLay(options[at])) continue;
      const { kind } = options[at];
      position.lay(options[at]);
      // Equal ships take their places in order, so that no layout is tried twice.
      if (yield* !areHit && left[kind] > 0 ? layOneOf(options, at + 1, false) : layNext()) return true;
      position.liftTo(laid.length - 1);
    }
    return false;
  }

  function* layNext(): Work<boolean> {
    let fewest: Candidate[] | undefined;
    let uncovered = 0;
    looks += hits.length;
    for (const hit of hits) {
      if (position.isCovered(hit)) continue;
      const options = position.optionsAt(hit);
      looks += covering.get(hit)?.length ?? 0;
      uncovered++;
      if (!fewest || options.length < fewest.length) fewest = options;
    }
    if (uncovered > left.reduce((cells, ships, kind) => cells + ships * answers.lengths[kind], 0))
      return false;
    if (fewest)
      return yield* layOneOf(
        fewest.sort((a, b) => b.hits - a.hits),
        0,
        true,
      );
    const kind = left.findIndex((ships) => ships > 0);
    return kind < 0 || (yield* layOneOf(unhit[kind], 0, false));
  }

  const found = (yield* layNext()) && laid.slice(forced);
  position.liftTo(forced);
  return found || (looks < MOST_LOOKS ? "none" : "unknown");
}
