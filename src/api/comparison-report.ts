import { FIGURE_NAMES, heatMapNames } from "../report/compare/figure-names.js";
import { groupingOf } from "../runs/grouping.js";
import type { Plan } from "../runs/plan.js";
import type { RunOptions } from "../runs/run.js";
import type { Comparison } from "../studies/compare/comparison.js";
import type { PlayedEvidence } from "../studies/compare/from-games.js";
import { mismatchNotes, type Replayed } from "../studies/compare/replays.js";
import type { Samples } from "../studies/compare/samples.js";
import { checkFigures, type ReportOptions, wantsReport, writeReportFiles } from "./report-files.js";

export interface ExplainOption {
  /** Says where each strategy's shots go, from a sample of its games played again. */
  explain?: boolean;
}

type Options = RunOptions & ReportOptions & ExplainOption;

/** Without a plan, the games come from files. */
export function checkComparisonFigures(options: Options, plan?: Plan): void {
  const names = Object.values(FIGURE_NAMES).filter((name) => options.explain || name !== FIGURE_NAMES.misses);
  checkFigures(options, [...names, ...heatMapsOf(plan).values()]);
}

/**
 * Explains the comparison, and writes the report and the figures, as far as those are wanted. Returns it with a note
 * on each strategy whose replays, those `tried` and the sample's, do not reproduce its games. Games from files cannot
 * be `played` again.
 */
export async function reportOn(
  comparison: Comparison,
  command: string | null,
  options: Options,
  played?: PlayedEvidence,
  tried: readonly Replayed[] = [],
): Promise<Comparison> {
  const { explain, signal } = options;
  const report = wantsReport(options);
  let samples: Samples | undefined;
  if (played && (report || explain)) {
    const { sampleGames } = await import("../studies/compare/samples.js");
    samples = await sampleGames(played, { report, explain, signal });
  }
  const notes = [...comparison.notes, ...mismatchNotes([...tried, ...(samples?.mismatches ?? [])])];
  const whole: Comparison = { ...comparison, notes };
  if (played && samples && explain) {
    const { breakDown } = await import("../studies/compare/explain/breakdown.js");
    whole.explain = breakDown(comparison, samples.measured, groupingOf(played.plan));
  }
  if (report) {
    const { comparisonReport } = await import("../report/compare/page.js");
    await writeReportFiles(
      options,
      comparisonReport(whole, command, samples?.plays, heatMapsOf(played?.plan)),
    );
  }
  return whole;
}

function heatMapsOf(plan: Plan | undefined): Map<string, string> {
  return heatMapNames(plan?.entrants.map(({ label }) => label) ?? []);
}
