import type { BuiltInPlacer } from "../naval/placer.js";
import { adaptive } from "./adaptive.js";
import { edges } from "./edges.js";
import { human } from "./human.js";
import { spread } from "./spread.js";

/** What `bataille strategies` says of `retry` and `uniform`, which the dealer draws itself. */
export const RANDOM_PLACEMENTS: readonly Omit<BuiltInPlacer, "cost" | "strategy">[] = [
  {
    name: "retry",
    definition:
      "Lays ship after ship, and draws each one's start and direction again until it fits. The default.",
    source: "The retry loop of the original game.",
  },
  {
    name: "uniform",
    definition: "Makes every legal layout equally likely.",
    source: "Rejection sampling: it starts again at the first clash.",
  },
];

/** The built-in placers, besides those two. */
export const BUILT_IN_PLACERS: readonly BuiltInPlacer[] = [edges, spread, human, adaptive];

export function findBuiltInPlacer(name: string): BuiltInPlacer | undefined {
  return BUILT_IN_PLACERS.find((builtIn) => builtIn.name === name);
}
