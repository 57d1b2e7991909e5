import type { Settings } from "../../formats/results/writer.js";
import type { RetrySurvey } from "./retry-survey.js";

/** What `layouts` found. `--json` prints exactly this. */
export interface LayoutsSummary {
  version: 1;
  rules: string;
  /** If the rules are too big to count, this is `false`, the counts are `"unknown"` and `occupancy` is empty. */
  exact: boolean;
  /** In decimal digits, ready for `BigInt`: with ships of equal length told apart, and not. */
  layouts: string;
  distinctLayouts: string;
  /** Row by row, each cell's chance of holding a ship when every layout is equally likely. */
  occupancy: number[][];
  /** `null` if there is no layout, or none that the retry loop can find. */
  retry: RetrySurvey | null;
}

/** What `layouts --sample` wrote. */
export interface SampleSummary extends Settings {
  version: 1;
  boards: number;
  firstGame: number;
}
