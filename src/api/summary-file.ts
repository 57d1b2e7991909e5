import { resolveCsvStyle } from "../formats/csv.js";
import { writeOutput } from "../formats/output.js";
import { summaryCsv } from "../formats/summary-csv.js";
import type { RunOptions } from "../runs/run.js";

export async function writeSummary(
  results: Parameters<typeof summaryCsv>[0],
  options: RunOptions,
): Promise<void> {
  if (options.summary !== undefined)
    await writeOutput(options.summary, summaryCsv(results, resolveCsvStyle(options.csvStyle)));
}
