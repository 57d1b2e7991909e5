import { type Plan, planRun } from "../runs/plan.js";
import { playRun, type Run, type RunOptions, type RunSummary } from "../runs/run.js";
import { writeReport, writeSummary } from "./final-files.js";
import { RUN_OPTIONS } from "./option-groups.js";
import { readOptions } from "./options.js";
import { type QueueOption, queueFor } from "./queue-option.js";

export type SimulateOptions = RunOptions & QueueOption;

/** Plays a seeded batch: every strategy on the same boards. Bad options reject with an `InputError`. */
export async function simulate(given: SimulateOptions = {}): Promise<RunSummary> {
  const options = readOptions("simulate", RUN_OPTIONS, given);
  const plan = await planRun(options);
  const { summary } = await (options.report === undefined
    ? playRun(plan, options, { elsewhere: queueFor(options) })
    : playAndReport(plan, options));
  await writeSummary(summary, options);
  return summary;
}

async function playAndReport(plan: Plan, options: SimulateOptions): Promise<Run> {
  const { evidenceFromGames } = await import("../studies/compare/from-games.js");
  const { conclude, DEFAULT_MARGIN } = await import("../studies/compare/comparison.js");
  const { runCommand } = await import("../runs/command-line.js");
  const evidence = await evidenceFromGames(plan, options, { elsewhere: queueFor(options) });
  const command = runCommand(plan, options.keepGoing ? ["--keep-going"] : []);
  await writeReport(conclude(evidence, { margin: DEFAULT_MARGIN }), command, evidence, options);
  return evidence.run;
}
