import type { Controls } from "../batch/runner.js";
import type { Settings } from "../formats/results-writer.js";
import type { Games } from "../hosts/job.js";
import { parseChoice } from "../input/choice.js";
import { InputError } from "../input/errors.js";
import { PLACEMENTS } from "../naval/placement.js";
import { type RuleOptions, resolveRules, rulesName } from "../naval/rules.js";

/** What decides the boards of a run, besides its seed. */
export interface GameOptions extends RuleOptions {
  /** Who hides the fleets: `"retry"` (the default), `"uniform"`, a built-in placer, or a module or bot that places. */
  placement?: string;
  /** The games in a match, over which a shooter and a placer may learn: 1 by default. */
  match?: number | string;
  /** Board files, or `"practice"`, to play in rotation instead. They give the size and the fleet. */
  boards?: string | readonly string[];
  /** How those files mark water, if it is unusual. */
  water?: string | number;
}

export async function resolveGames(
  options: GameOptions & Pick<Controls, "signal">,
  seed: string,
): Promise<{ games: Games; settings: Settings }> {
  if (options.boards === undefined) {
    const rules = resolveRules(options);
    const placement = parseChoice("--placement", options.placement ?? "retry", PLACEMENTS);
    return {
      games: { rules, seed, boards: placement },
      settings: { seed, rules: rulesName(rules), placement },
    };
  }
  if (options.placement !== undefined) {
    throw new InputError("--boards and --placement both say where the ships lie: drop one of them");
  }
  const { loadBoards } = await import("./given-boards.js");
  const { rules, layouts, fingerprint } = await loadBoards([options.boards].flat(), options, options.signal);
  return {
    games: { rules, seed, boards: layouts },
    settings: { seed, rules: rulesName(rules), placement: `boards:${fingerprint}` },
  };
}
