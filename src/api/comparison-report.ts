import { COMPARISON_FIGURES, heatMapNames } from "../report/page/figure-names.js";
import type { Plan } from "../runs/plan.js";
import type { RunOptions } from "../runs/run.js";
import type { Comparison } from "../studies/compare/comparison.js";
import type { PlayedEvidence } from "../studies/compare/from-games.js";
import { mismatchNotes, type Replayed } from "../studies/compare/replays.js";
import { sampleGames } from "../studies/compare/samples.js";
import { checkFigures, type ReportOptions, wantsReport, writeReportFiles } from "./report-files.js";

/** Without a plan, the games come from files. */
export function checkComparisonFigures(options: RunOptions & ReportOptions, plan?: Plan): void {
  checkFigures(options, [...COMPARISON_FIGURES, ...heatMapsOf(plan).values()]);
}

/**
 * Writes the report and the figures, if they are wanted. Returns the comparison, with a note on each strategy whose
 * replays, those `tried` and the report's own, do not reproduce its games. Games from files cannot be `played` again.
 */
export async function reportOn(
  comparison: Comparison,
  command: string | null,
  options: RunOptions & ReportOptions,
  played?: PlayedEvidence,
  tried: readonly Replayed[] = [],
): Promise<Comparison> {
  const samples = played && wantsReport(options) ? await sampleGames(played, options.signal) : undefined;
  const replays = [...tried, ...(samples ?? []).flatMap(({ replays }) => Object.values(replays))];
  const noted = { ...comparison, notes: [...comparison.notes, ...mismatchNotes(replays)] };
  if (wantsReport(options)) {
    const { comparisonReport } = await import("../report/page/page.js");
    await writeReportFiles(options, comparisonReport(noted, command, samples, heatMapsOf(played?.plan)));
  }
  return noted;
}

function heatMapsOf(plan: Plan | undefined): Map<string, string> {
  return heatMapNames(plan?.entrants.map(({ label }) => label) ?? []);
}
