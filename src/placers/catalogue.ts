import type { BuiltInPlacer } from "../naval/placer.js";

/** The built-in placers, besides the two placement laws. */
export const BUILT_IN_PLACERS: readonly BuiltInPlacer[] = [];

export function findBuiltInPlacer(name: string): BuiltInPlacer | undefined {
  return BUILT_IN_PLACERS.find((builtIn) => builtIn.name === name);
}
