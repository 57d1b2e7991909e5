import { declareOptions, under } from "../input/options.js";
import { planFigures } from "../report/sweep/figure-plans.js";
import { sweepCommand } from "../studies/sweep/command.js";
import { planSweep, type SweepPlanOptions } from "../studies/sweep/plan.js";
import { playSweep, type Sweep } from "../studies/sweep/sweep.js";
import { SETTINGS } from "../studies/sweep/varied.js";
import {
  BATCH_OPTIONS,
  CSV_OPTIONS,
  GAME_OPTIONS,
  HOST_OPTIONS,
  REPORT_OPTIONS,
  RUN_OPTIONS,
} from "./option-groups.js";
import { readOptions } from "./options.js";
import {
  checkFigures,
  makeFigureFolder,
  type ReportOptions,
  wantsReport,
  writeReportFiles,
} from "./report-files.js";

export interface SweepOptions extends SweepPlanOptions, ReportOptions {}

export const SWEEP_OPTIONS = declareOptions<SweepOptions>()({
  strategies: {},
  ...under("Sweep", {
    vary: {
      flag: "--vary <NAME=A,B,C>",
      help: `${SETTINGS.join(", ")} or a strategy's parameter, and its values; may be repeated`,
      repeats: true,
    },
  }),
  ...BATCH_OPTIONS,
  games: {
    ...BATCH_OPTIONS.games,
    help: "how many games for each combination, like 5000 or 2M (default: 10k)",
  },
  kernel: RUN_OPTIONS.kernel,
  ...GAME_OPTIONS,
  ...CSV_OPTIONS,
  output: {
    ...CSV_OPTIONS.output,
    help: "write a CSV row for each combination and strategy; - is standard output",
  },
  ...REPORT_OPTIONS,
  ...HOST_OPTIONS,
});

/** Plays one run for each combination of values. One that cannot be played is a row with its cause. */
export async function sweep(given: SweepOptions): Promise<Sweep> {
  const began = performance.now();
  const options = readOptions("sweep", SWEEP_OPTIONS, given);
  makeFigureFolder(options);
  const plan = await planSweep(options);
  try {
    const { varied } = plan;
    const labels = plan.entrants.map(({ label }) => label);
    const figures = planFigures(varied, labels);
    checkFigures(
      options,
      figures.map(({ name }) => name),
    );
    const results = await playSweep(plan, options);
    const summary: Sweep = { version: 1, varied, ...results, seconds: (performance.now() - began) / 1000 };
    if (wantsReport(options)) {
      const { sweepReport } = await import("../report/sweep/page.js");
      await writeReportFiles(options, sweepReport(summary, figures, sweepCommand(plan)));
    }
    return summary;
  } finally {
    await plan.pool.close();
  }
}
