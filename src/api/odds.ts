import { InputError } from "../input/errors.js";
import { declareOptions, type WarningOption } from "../input/options.js";
import { RULE_OPTIONS } from "../naval/rule-options.js";
import { type RuleOptions, resolveRules } from "../naval/rules.js";
import { type OddsSummary, summariseOdds } from "../studies/odds/summary.js";
import { finish } from "./long-work.js";
import { CONTROL_OPTIONS } from "./option-groups.js";
import { readOptions } from "./options.js";

export interface OddsOptions extends RuleOptions, WarningOption {
  /** In the order fired, like `["E5:miss", "C3:hit", "C4:sunk:2"]`. One text may hold several. */
  shots?: string | readonly string[];
  signal?: AbortSignal;
}

export const ODDS_OPTIONS = declareOptions<OddsOptions>()({
  shots: {},
  ...RULE_OPTIONS,
  signal: CONTROL_OPTIONS.signal,
  onWarning: CONTROL_OPTIONS.onWarning,
});

/** Counts the layouts that agree with a game's answers, and gives each cell's chance and the shot of `bayes`. */
export async function odds(given: OddsOptions = {}): Promise<OddsSummary> {
  const options = readOptions("odds", ODDS_OPTIONS, given);
  const texts = [options.shots ?? []].flat();
  if (!texts.every((text) => typeof text === "string")) {
    throw new InputError('shots must be a list of texts, like ["E5:miss", "C3:hit"]');
  }
  return finish(summariseOdds(resolveRules(options), texts), options.signal);
}
