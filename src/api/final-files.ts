import { resolveCsvStyle } from "../formats/csv.js";
import { writeOutput } from "../formats/output.js";
import { summaryCsv } from "../formats/summary-csv.js";
import type { RunOptions } from "../runs/run.js";
import type { Comparison } from "../studies/compare/comparison.js";
import type { PlayedEvidence } from "../studies/compare/from-games.js";

export async function writeSummary(
  results: Parameters<typeof summaryCsv>[0],
  options: RunOptions,
): Promise<void> {
  if (options.summary !== undefined)
    await writeOutput(options.summary, summaryCsv(results, resolveCsvStyle(options.csvStyle)));
}

/** Without `played`, the games came from files, and cannot be played again for heat maps and replays. */
export async function writeReport(
  comparison: Comparison,
  command: string | null,
  played: PlayedEvidence | undefined,
  { report, signal }: RunOptions,
): Promise<void> {
  if (report === undefined) return;
  const { reportPage } = await import("../report/page/page.js");
  const { takeSamples } = await import("../studies/compare/samples.js");
  await writeOutput(report, reportPage(comparison, command, played && (await takeSamples(played, signal))));
}
