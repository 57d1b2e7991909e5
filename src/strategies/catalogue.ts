import { parseChoice } from "../input/choice.js";
import { InputError, quote } from "../input/errors.js";
import { resolveParams } from "../input/parameters.js";
import type { Setup, Strategy, WrappableShooter } from "../naval/strategy.js";
import { adaptive } from "./adaptive.js";
import { bayes } from "./bayes.js";
import type { BuiltIn } from "./built-in.js";
import { density } from "./density.js";
import { huntTarget } from "./hunt-target.js";
import { lookahead } from "./lookahead.js";
import { parity } from "./parity.js";
import { random } from "./random.js";
import { wrappable } from "./wrappable.js";

/** Every built-in strategy, from the weakest to the strongest, and then the one that learns. */
export const BUILT_INS: readonly BuiltIn[] = [
  random,
  huntTarget,
  parity,
  density,
  bayes,
  lookahead,
  adaptive,
];

export function findBuiltIn(name: string): BuiltIn | undefined {
  return BUILT_INS.find((builtIn) => builtIn.name === name);
}

/** A built-in by its name, with its parameters checked and their defaults filled in. */
export function builtInStrategy(name: string): Strategy {
  const builtIn = builtInNamed(name);
  return (setup) => builtIn.strategy(withParams(builtIn, setup));
}

/** The same, for users' code to wrap, to ask or to overrule. */
export function wrappableBuiltIn(name: string, setup: Setup): WrappableShooter {
  const builtIn = builtInNamed(name);
  if (typeof setup.params !== "object" || setup.params === null) {
    throw new InputError(
      `the parameters of ${builtIn.name} must be an object, like { effort: "10" }, not ${quote(setup.params)}`,
    );
  }
  const strategy = builtIn.overrulable ?? builtIn.strategy;
  return wrappable(strategy(withParams(builtIn, setup)), setup);
}

function builtInNamed(name: string): BuiltIn {
  const names = BUILT_INS.map((builtIn) => builtIn.name);
  return findBuiltIn(parseChoice("strategy", name, names)) as BuiltIn;
}

function withParams({ name, parameters = {} }: BuiltIn, setup: Setup): Setup {
  return { ...setup, params: resolveParams(name, parameters, setup.params) };
}
