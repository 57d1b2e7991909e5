import { type BatchOptions, resolveBatch } from "../batch/options.js";
import { resolveCsvStyle } from "../formats/csv/writer.js";
import { checkOutputs, writeOutput } from "../formats/output/output.js";
import { countLayouts } from "../inference/layouts/count.js";
import { InputError } from "../input/errors.js";
import { declareOptions, under } from "../input/options.js";
import { RULE_OPTIONS } from "../naval/rule-options.js";
import { type RuleOptions, resolveRules, rulesName } from "../naval/rules.js";
import type { FileOptions } from "../runs/run-files.js";
import { cellsCsv } from "../studies/layouts/cells-csv.js";
import { surveyRetry } from "../studies/layouts/retry-survey.js";
import type { LayoutsSummary } from "../studies/layouts/summary.js";
import { finish } from "./long-work.js";
import { BATCH_OPTIONS, CONTROL_OPTIONS, CSV_OPTIONS } from "./option-groups.js";
import { readOptions, warnerOf } from "./options.js";

export interface LayoutsOptions
  extends RuleOptions,
    Omit<BatchOptions, "games" | "firstGame">,
    Pick<FileOptions, "csvStyle" | "force"> {
  /** How many boards the retry loop lays: by default a million, or fewer if they are costly. */
  games?: number | string;
  /** Writes one CSV row per cell to this file, or with `"-"` to standard output. */
  output?: string;
  /** Hears why the exact count or the retry loop was left out. By default that goes to `console.warn`. */
  onWarning?: (message: string) => void;
}

export const LAYOUTS_OPTIONS = declareOptions<LayoutsOptions>()({
  ...RULE_OPTIONS,
  ...under("The retry loop", {
    games: {
      ...BATCH_OPTIONS.games,
      help: "how many boards to simulate (default: 1M, or fewer if they are costly)",
    },
    seed: BATCH_OPTIONS.seed,
    workers: BATCH_OPTIONS.workers,
    shard: {},
  }),
  ...CSV_OPTIONS,
  output: {
    ...CSV_OPTIONS.output,
    help: "write a CSV row for each cell, or the sample; - is standard output",
  },
  ...CONTROL_OPTIONS,
});

/** Counts layouts exactly, and measures how far the retry loop is from making them equally likely. */
export async function layouts(given: LayoutsOptions = {}): Promise<LayoutsSummary> {
  const options = readOptions("layouts", LAYOUTS_OPTIONS, given);
  const { output, signal } = options;
  const warn = warnerOf(options);
  const rules = resolveRules(options);
  const { range, ...batch } = resolveBatch(options);
  const style = resolveCsvStyle(options.csvStyle);
  checkOutputs({ "--output": output }, () => options.force, [], warn);

  const exact = await unlessRefused(finish(countLayouts(rules), signal));
  const counted = exact instanceof InputError ? undefined : exact;
  const count = options.games === undefined ? undefined : range.count;
  const retry =
    counted?.layouts === 0n
      ? null
      : await unlessRefused(surveyRetry(rules, counted?.occupancy, { ...batch, count }, options));
  // Each half stands without the other: the rules may be too big to count, or their layouts too rare to find.
  if (retry instanceof InputError) {
    if (!counted) throw new InputError(`the rules are too big to count exactly, and ${retry.message}`);
    warn(`the retry loop is left out: ${retry.message}`);
  }
  if (exact instanceof InputError) warn(`the exact count is left out: ${exact.message}`);
  const summary: LayoutsSummary = {
    version: 1,
    rules: rulesName(rules),
    exact: counted !== undefined,
    layouts: String(counted?.layouts ?? "unknown"),
    distinctLayouts: String(counted?.distinctLayouts ?? "unknown"),
    occupancy: counted?.occupancy ?? [],
    retry: retry instanceof InputError ? null : retry,
  };
  if (output !== undefined) await writeOutput(output, cellsCsv(summary, style));
  return summary;
}

function unlessRefused<Value>(work: Promise<Value>): Promise<Value | InputError> {
  return work.catch((error) => (error instanceof InputError ? error : Promise.reject(error)));
}
