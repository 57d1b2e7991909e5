import type { Controls } from "../batch/runner.js";
import type { Settings } from "../formats/results-writer.js";
import type { Games } from "../hosts/job.js";
import { parseChoice } from "../input/choice.js";
import { InputError } from "../input/errors.js";
import { PLACEMENTS, type Placement } from "../naval/placement.js";
import { type RuleOptions, resolveRules, rulesName } from "../naval/rules.js";

/** What decides the boards of a run, besides its seed. */
export interface GameOptions extends RuleOptions {
  /** `"retry"` by default. */
  placement?: Placement;
  /** Board files, or `"practice"`, to play in rotation instead. They give the size and the fleet. */
  boards?: string | readonly string[];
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
