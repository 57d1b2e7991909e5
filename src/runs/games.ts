import type { Controls } from "../batch/runner.js";
import { resolveEntrants } from "../hosts/entrant.js";
import type { Games } from "../hosts/job.js";
import { parseCount } from "../input/count.js";
import { InputError } from "../input/errors.js";
import { PLACEMENTS } from "../naval/placement.js";
import type { PlacerStrategy } from "../naval/placer.js";
import { type RuleOptions, resolveRules } from "../naval/rules.js";
import type { Strategy } from "../naval/strategy.js";

/** What decides the boards of a run, besides its seed. */
export interface GameOptions extends RuleOptions {
  /** Who hides the fleets: `"retry"` (the default), `"uniform"`, a built-in placer, a module or bot that places, or a function. */
  placement?: string | PlacerStrategy;
  /** The games in a match, over which a shooter and a placer may learn: 1 by default. */
  match?: number | string;
  /** Board files, or `"practice"`, to play in rotation instead. They give the size and the fleet. */
  boards?: string | readonly string[];
  /** How those files mark water, if it is unusual. */
  water?: string | number;
}

const MAX_MATCH = 100_000;

export function resolveMatch(match: GameOptions["match"] = 1): number {
  return parseCount("--match", match, 1, MAX_MATCH);
}

/** Who hides the fleets: one of the two laws, or a placer. */
export function resolvePlacement(
  placement: GameOptions["placement"] = "retry",
): Pick<Games, "boards" | "placer"> {
  const law = PLACEMENTS.find((name) => name === String(placement).trim().toLowerCase());
  if (law) return { boards: law };
  const spec =
    typeof placement === "function" ? (placement as unknown as Strategy) : String(placement).trim();
  return { boards: [], placer: resolveEntrants([spec], ["placer"])[0] };
}

/** The rules and the boards, and how files name those boards. A placer's name needs its process, so comes later. */
export async function resolveBoards(
  options: GameOptions & Pick<Controls, "signal">,
): Promise<Pick<Games, "rules" | "boards" | "placer"> & { name?: string; notes?: readonly string[] }> {
  if (options.boards === undefined) {
    const rules = resolveRules(options);
    const { boards, placer } = resolvePlacement(options.placement);
    return placer ? { rules, boards, placer } : { rules, boards, name: String(boards) };
  }
  if (options.placement !== undefined) {
    throw new InputError("--boards and --placement both say where the ships lie: drop one of them");
  }
  const { loadBoards } = await import("./given-boards.js");
  const { rules, layouts, fingerprint, notes } = await loadBoards(
    [options.boards].flat(),
    options,
    options.signal,
  );
  return { rules, boards: layouts, name: `boards:${fingerprint}`, notes };
}
