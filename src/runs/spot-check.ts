import { cannotResume } from "../formats/resume-refusal.js";

/** A game's shots: `null` if it had no board to fire at. A timeout depends on the machine's load, so proves nothing. */
export type Outcome = number | null | "timeout";

/** Some games that a file holds, from the first game of a match, and the same games played again. */
interface Replayed {
  readonly first: number;
  readonly match: number;
  readonly stored: readonly Outcome[];
  readonly now: readonly Outcome[];
}

/** Refuses to resume a file whose games now take other shots. `who` played them, and `unit` is what they are called. */
export function checkUnchanged(
  path: string,
  who: string,
  unit: string,
  { first, match, stored, now }: Replayed,
): void {
  for (let at = 0; at < now.length; at++) {
    // A timeout also changes what is learnt, so the rest of its match is skipped.
    if (stored[at] === "timeout" || now[at] === "timeout") at += match - 1 - (at % match);
    else if (stored[at] !== now[at]) {
      const change = `${unit} ${first + at} took ${stored[at] ?? "no"} shots, and now takes ${now[at] ?? "none"}`;
      throw cannotResume(path, `${who} has changed, or is not seeded (${change})`, "restore it");
    }
  }
}
