import type { BuiltInPlacer } from "../naval/placer.js";
import { evenly, type PlaceDraw, placerOf, placesOf } from "./drawer.js";

export const spread: BuiltInPlacer = {
  name: "spread",
  definition: "Uniform among the layouts whose ships don't touch, even diagonally.",
  source: "A common habit: finishing one ship then gives no other away.",
  cost: 2,
  strategy({ rules, grid, random }) {
    const drawOf = (length: number): PlaceDraw => evenly(placesOf(grid, length));
    return placerOf({ ...rules, touching: "none" }, { placer: "spread", drawOf, drawsPerShip: 1 }, random);
  },
};
