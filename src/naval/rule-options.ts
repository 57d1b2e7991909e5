import {
  checkEngineOptions,
  declareOptions,
  ON_WARNING,
  under,
  type WarningOption,
} from "../input/options.js";
import { type RuleOptions, type Rules, resolveRules as resolveUnchecked } from "./rules.js";

export const RULE_OPTIONS = declareOptions<RuleOptions>()(
  under("Rules", {
    rules: {
      flag: "--rules <NAME>",
      help: "bataille, classic, amstrad, russian, or like 8x8/4-3-3-2/allowed/sunk (default: bataille)",
    },
    size: { flag: "--size <WxH>", help: "the board, up to 100x100" },
    fleet: { flag: "--fleet <LENGTHS>", help: "the ships, like 5,4,3,3,2" },
    touching: { flag: "--touching <RULE>", help: "where ships may touch: allowed, corners or none" },
    feedback: { flag: "--feedback <LEVEL>", help: "what an answer tells: hit, sunk, ship or full" },
  }),
);

const OPTIONS = { ...RULE_OPTIONS, ...ON_WARNING };

/** Validates rule options, refuses a fleet that plainly cannot fit, and warns of any other option. */
export function resolveRules(options: RuleOptions & WarningOption = {}): Rules {
  checkEngineOptions(options, OPTIONS, '{ rules: "russian" }');
  return resolveUnchecked(options);
}
