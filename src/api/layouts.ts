import { setImmediate } from "node:timers/promises";
import { type BatchOptions, resolveBatch } from "../batch/options.js";
import { resolveCsvStyle } from "../formats/csv.js";
import { checkOutputs, writeOutput } from "../formats/output.js";
import { countLayouts } from "../inference/layouts/count.js";
import type { Work } from "../inference/layouts/sweep.js";
import { InputError } from "../input/errors.js";
import { declareOptions, under } from "../input/options.js";
import { RULE_OPTIONS } from "../naval/rule-options.js";
import { type RuleOptions, resolveRules, rulesName } from "../naval/rules.js";
import type { FileOptions } from "../runs/run-files.js";
import { cellsCsv } from "../studies/layouts/cells-csv.js";
import { surveyRetry } from "../studies/layouts/retry-survey.js";
import type { LayoutsSummary } from "../studies/layouts/summary.js";
import { BATCH_OPTIONS, CONTROL_OPTIONS, CSV_OPTIONS } from "./option-groups.js";
import { readOptions } from "./options.js";

export interface LayoutsOptions
  extends RuleOptions,
    Omit<BatchOptions, "games" | "firstGame">,
    Pick<FileOptions, "csvStyle" | "force"> {
  /** How many boards the retry loop lays: by default a million, or fewer if they are costly. */
  games?: number | string;
  /** Writes one CSV row per cell to this file, or with `"-"` to standard output. */
  output?: string;
  /** Hears why the retry loop was left out. By default that goes to `console.warn`. */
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
  const { output, signal, onWarning = console.warn } = options;
  const rules = resolveRules(options);
  const { range, ...batch } = resolveBatch(options);
  const style = resolveCsvStyle(options.csvStyle);
  checkOutputs({ "--output": output }, () => options.force, [], onWarning);

  const exact = await finish(countLayouts(rules), signal);
  const summary: LayoutsSummary = {
    version: 1,
    rules: rulesName(rules),
    layouts: String(exact.layouts),
    distinctLayouts: String(exact.distinctLayouts),
    occupancy: exact.occupancy,
    retry: null,
  };
  const count = options.games === undefined ? undefined : range.count;
  try {
    if (exact.layouts > 0n)
      summary.retry = await surveyRetry(rules, exact.occupancy, { ...batch, count }, options);
  } catch (error) {
    // The count still stands when the layouts are too rare for the retry loop to find.
    if (!(error instanceof InputError)) throw error;
    onWarning(`the retry loop is left out: ${error.message}`);
  }
  if (output !== undefined) await writeOutput(output, cellsCsv(summary, style));
  return summary;
}

/** Does long work in this thread, with pauses in which signals and timers are heard. */
async function finish<Value>(work: Work<Value>, signal: AbortSignal | undefined): Promise<Value> {
  for (;;) {
    signal?.throwIfAborted();
    const step = work.next();
    if (step.done) return step.value;
    await setImmediate();
  }
}
