import type { Controls } from "../batch/runner.js";
import { maxBoards } from "../formats/boards/limits.js";
import { checkOutputs, formatWarning, openOutput } from "../formats/output/output.js";
import { parseCount } from "../input/count.js";
import { declareOptions, under, type WarningOption } from "../input/options.js";
import { resolveRules } from "../naval/rules.js";
import type { GameOptions } from "../runs/games.js";
import { inputsOf, planRun } from "../runs/plan.js";
import { sampleText } from "../studies/layouts/sample.js";
import type { SampleSummary } from "../studies/layouts/summary.js";
import type { LayoutsOptions } from "./layouts.js";
import { BATCH_OPTIONS, GAME_OPTIONS } from "./option-groups.js";

export interface SampleOptions
  extends Omit<GameOptions, "boards" | "water" | "match">,
    Controls,
    WarningOption {
  /** How many boards to write. */
  sample: number | string;
  /** The file to write them to, or `"-"` for standard output. */
  output: string;
  seed?: string | number;
  /** The number of the game whose board comes first: 0 by default. */
  firstGame?: number | string;
  /** Allows an existing file to be replaced. */
  force?: boolean;
}

/** What a sample adds to the options of `layouts`. */
export const SAMPLE_OPTIONS = declareOptions<Omit<SampleOptions, keyof LayoutsOptions>>()(
  under("Samples", {
    sample: { flag: "--sample <N>", help: "write N random boards for --boards, in place of counting" },
    placement: GAME_OPTIONS.placement,
    firstGame: BATCH_OPTIONS.firstGame,
  }),
);

/** Writes the boards that `simulate` plays on with the same options, as a file that `boards` reads back. */
export async function sampleBoards(options: SampleOptions): Promise<SampleSummary> {
  const boards = parseCount("--sample", options.sample, 1, maxBoards(resolveRules(options)));
  const plan = await planRun({ ...options, games: boards, strategies: ["random"] });
  const { settings, range } = plan;
  checkOutputs({ "--output": options.output }, () => options.force, inputsOf(plan));
  const warning = formatWarning("--output", options.output, "text");
  if (warning) plan.warn(warning);

  let title = `# rules ${settings.rules}, placement ${settings.placement}, seed ${plainSeed(settings.seed)}\n`;
  const output = await openOutput(options.output);
  try {
    for await (const text of sampleText(plan, options)) {
      await output.write(title + text);
      title = "";
    }
  } finally {
    output.close();
  }
  return { version: 1, ...settings, boards, firstGame: range.first };
}

/** With escapes, so that no seed can break its line, or pass for the start of an array. */
function plainSeed(seed: string): string {
  return seed.replace(/[\p{Cc}[\\]/gu, (mark) => `\\x${mark.charCodeAt(0).toString(16).padStart(2, "0")}`);
}
