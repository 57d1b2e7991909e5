import { Board } from "../naval/board.js";
import { Grid } from "../naval/grid.js";
import { type PlacementLoop, retryLoop } from "../naval/placement.js";
import type { Rules } from "../naval/rules.js";
import type { SeededSetup, Setup } from "../naval/strategy.js";
import { Stream } from "../random/stream.js";
import { wrappableBuiltIn } from "./catalogue.js";

/** The rules and the grid are the strategy's own copies, so that nothing it does to them can reach the referee. */
export function createSetup(
  rules: Rules,
  seed: string,
  params: Setup["params"] = {},
  role: "shooter" | "placer" = "shooter",
): SeededSetup {
  const random = new Stream(seed, role);
  let scratch: Board | undefined;
  let lay: PlacementLoop | undefined;
  const setup: SeededSetup = {
    rules: { ...rules, fleet: [...rules.fleet] },
    grid: new Grid(rules.width, rules.height),
    random,
    params: { ...params },
    builtIn: (name, own = {}) => wrappableBuiltIn(name, { ...setup, params: own }),
    randomLayout() {
      scratch ??= new Board(rules);
      lay ??= retryLoop(scratch, random);
      lay();
      return scratch.layout();
    },
  };
  return setup;
}
