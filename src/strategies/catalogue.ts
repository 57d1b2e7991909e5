import { parseChoice } from "../input/choice.js";
import { resolveParams } from "../input/parameters.js";
import type { Strategy } from "../naval/strategy.js";
import { bayes } from "./bayes.js";
import type { BuiltIn } from "./built-in.js";
import { density } from "./density.js";
import { huntTarget } from "./hunt-target.js";
import { lookahead } from "./lookahead.js";
import { parity } from "./parity.js";
import { random } from "./random.js";

/** Every built-in strategy, from the weakest to the strongest. */
export const BUILT_INS: readonly BuiltIn[] = [random, huntTarget, parity, density, bayes, lookahead];

export function findBuiltIn(name: string): BuiltIn | undefined {
  return BUILT_INS.find((builtIn) => builtIn.name === name);
}

/** A built-in by its name, with its parameters checked and their defaults filled in. */
export function builtInStrategy(name: string): Strategy {
  const names = BUILT_INS.map((builtIn) => builtIn.name);
  const builtIn = findBuiltIn(parseChoice("strategy", name, names)) as BuiltIn;
  return (setup) =>
    builtIn.strategy({
      ...setup,
      params: resolveParams(builtIn.name, builtIn.parameters ?? {}, setup.params),
    });
}
