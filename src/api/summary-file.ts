import { resolveCsvStyle } from "../formats/csv/writer.js";
import { writeOutput } from "../formats/output/output.js";
import { summaryCsv } from "../formats/results/summary.js";
import type { RunOptions } from "../runs/run.js";

export async function writeSummary(
  results: Parameters<typeof summaryCsv>[0],
  options: RunOptions,
): Promise<void> {
  if (options.summary !== undefined)
    await writeOutput(options.summary, summaryCsv(results, resolveCsvStyle(options.csvStyle)));
}
