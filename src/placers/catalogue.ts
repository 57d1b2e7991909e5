import type { BuiltInPlacer } from "../naval/placer.js";
import { adaptive } from "./adaptive.js";
import { edges } from "./edges.js";
import { human } from "./human.js";
import { spread } from "./spread.js";

/** The built-in placers, besides the two placement laws. */
export const BUILT_IN_PLACERS: readonly BuiltInPlacer[] = [edges, spread, human, adaptive];

export function findBuiltInPlacer(name: string): BuiltInPlacer | undefined {
  return BUILT_IN_PLACERS.find((builtIn) => builtIn.name === name);
}
