import { oddsAfter } from "../../inference/odds/odds.js";
import { readShots } from "../../inference/odds/shots.js";
import type { Work } from "../../inference/work.js";
import { Grid } from "../../naval/grid.js";
import { type Rules, rulesName } from "../../naval/rules.js";
import { shotOfBayes } from "./best-shot.js";

/** The chances in a game under way, if every layout was equally likely. */
export interface OddsSummary {
  version: 1;
  rules: string;
  /** The shots as they were understood, like `C4:sunk:3a`. */
  shots: string[];
  /** How many layouts agree with the answers, in decimal digits, with ships of equal length told apart. */
  layouts: string;
  /** If false, `layouts` and `occupancy` are estimates. */
  exact: boolean;
  /** For an estimate, how many layouts drawn uniformly would be as precise. */
  samples: number | null;
  /** Row by row, the chance that each cell holds a ship: 1 for a hit, and 0 for a miss. */
  occupancy: number[][];
  /** Where `bayes` would fire, or `null` once the game is won. */
  best: string | null;
}

export function* summariseOdds(rules: Rules, texts: readonly string[]): Work<OddsSummary> {
  const { width, height } = rules;
  const grid = new Grid(width, height);
  const shots = readShots(texts, rules, grid);
  const { layouts, chances, samples } = yield* oddsAfter(rules, shots);
  const best = yield* shotOfBayes(rules, shots);
  return {
    version: 1,
    rules: rulesName(rules),
    shots: shots.map(({ text }) => text),
    layouts: String(layouts),
    exact: samples === undefined,
    samples: samples ?? null,
    occupancy: Array.from({ length: height }, (_, row) => chances.slice(row * width, (row + 1) * width)),
    best: best === undefined ? null : grid.position(best),
  };
}
