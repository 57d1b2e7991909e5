import { placesOf } from "../naval/place.js";
import type { BuiltInPlacer } from "../naval/placer.js";
import { uniformAmong } from "./uniform-among.js";

export const spread: BuiltInPlacer = {
  name: "spread",
  definition: "Uniform among the layouts whose ships don't touch, even diagonally.",
  source: "A common habit: finishing one ship then gives no other away.",
  cost: 2,
  strategy: ({ rules, grid, random }) =>
    uniformAmong("spread", { ...rules, touching: "none" }, (length) => placesOf(grid, length), random),
};
