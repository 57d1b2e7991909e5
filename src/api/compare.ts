import { InputError, quote } from "../input/errors.js";
import { declareOptions, under } from "../input/options.js";
import { shotLimit } from "../naval/rules.js";
import { runCommand, shellLine } from "../runs/command-line.js";
import { planRun } from "../runs/plan.js";
import type { RunOptions } from "../runs/run.js";
import { checkFiles } from "../runs/run-files.js";
import { type Comparison, conclude, DEFAULT_MARGIN } from "../studies/compare/comparison.js";
import { evidenceFromFiles } from "../studies/compare/from-files.js";
import { evidenceFromGames } from "../studies/compare/from-games.js";
import { writeReport, writeSummary } from "./final-files.js";
import { RUN_OPTIONS } from "./option-groups.js";
import { readOptions } from "./options.js";
import { type QueueOption, queueFor } from "./queue-option.js";

export interface CompareOptions extends RunOptions, QueueOption {
  /** Results files to compare, in place of playing `strategies`. */
  files?: readonly string[];
  /** The difference, in shots, that is too small to matter: 0.1 by default. */
  margin?: number | string;
  /** Stops as soon as every pair is decided or equal within the margin. `games` is then the ceiling. */
  untilDecided?: boolean;
  /** For a baseline and then a candidate: sets `worse` in the result. */
  failIfWorse?: boolean;
}

export const COMPARE_OPTIONS = declareOptions<CompareOptions>()({
  files: { kind: "paths" },
  ...under("Verdict", {
    margin: { flag: "--margin <SHOTS>", help: "a difference too small to matter (default: 0.1)" },
    untilDecided: {
      kind: "switch",
      flag: "--until-decided",
      help: "stop once every pair is decided or equal; -n is the ceiling",
    },
    failIfWorse: {
      kind: "switch",
      flag: "--fail-if-worse",
      help: "exit 1 if the second is shown worse than the first by over the margin",
    },
  }),
  ...RUN_OPTIONS,
});

/** The options that only make sense for games yet to be played. */
const FOR_FRESH_GAMES = [
  ...["strategies", "games", "seed", "firstGame", "shard", "rules", "size", "fleet", "touching", "feedback"],
  ...[
    "placement",
    "boards",
    "output",
    "trace",
    "resume",
    "queue",
    "untilDecided",
    "botLog",
    "match",
    "water",
  ],
];

/** Ranks strategies on the same boards, or from results files, with a verdict for each pair. */
export async function compare(given: CompareOptions = {}): Promise<Comparison> {
  const options = readOptions("compare", COMPARE_OPTIONS, given);
  const margin = parseMargin(options.margin ?? DEFAULT_MARGIN);
  const comparison = await (options.files
    ? compareFiles(options.files, options, margin)
    : compareGames(options, margin));
  await writeSummary(comparison, options);
  return comparison;
}

async function compareGames(options: CompareOptions, margin: number): Promise<Comparison> {
  const plan = await planRun(options);
  const gate = options.failIfWorse ?? false;
  if (gate) checkGate(plan.entrants.map(({ label }) => label));
  const standard = {
    margin,
    sequentialLimit: options.untilDecided ? shotLimit(plan.games.rules) : undefined,
  };
  const stopping = options.untilDecided ? { ...standard, gate } : undefined;
  const evidence = await evidenceFromGames(plan, options, { stopping, elsewhere: queueFor(options) });
  const comparison = withGate(conclude(evidence, standard), gate);
  await writeReport(comparison, runCommand(plan, judgingWords(options, margin)), evidence, options);
  return comparison;
}

async function compareFiles(
  files: readonly string[],
  options: CompareOptions,
  margin: number,
): Promise<Comparison> {
  const stray = FOR_FRESH_GAMES.find((name) => (options[name as keyof CompareOptions] ?? false) !== false);
  if (stray === "strategies")
    throw new InputError(
      "compare takes strategies or results files, not both: simulate the strategies to a file first",
    );
  if (stray) {
    const flag = `--${stray.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    throw new InputError(`${flag} is for fresh games, and these are read from files: remove it`);
  }
  if (files.length === 0) throw new InputError("files must list at least one results file");
  checkFiles(options, files);
  const evidence = await evidenceFromFiles(files, options.signal);
  const comparison = withGate(conclude(evidence, { margin }), options.failIfWorse);
  const command = shellLine(["bataille", "compare", ...files, ...judgingWords(options, margin)]);
  await writeReport(comparison, command, undefined, options);
  return comparison;
}

function withGate(comparison: Comparison, gate: boolean | undefined): Comparison {
  if (!gate) return comparison;
  checkGate(comparison.strategies.map(({ name }) => name));
  const [{ high }] = comparison.pairs;
  return { ...comparison, worse: high !== null && high < -comparison.margin };
}

function checkGate(names: readonly string[]): void {
  if (names.length === 2) return;
  throw new InputError(
    `--fail-if-worse needs two strategies that play, a baseline then a candidate, not ${quote(names.join(", "))}`,
  );
}

function judgingWords({ untilDecided, failIfWorse, keepGoing }: CompareOptions, margin: number): string[] {
  const switches = {
    "--until-decided": untilDecided,
    "--fail-if-worse": failIfWorse,
    "--keep-going": keepGoing,
  };
  const given = Object.entries(switches).flatMap(([flag, on]) => (on ? [flag] : []));
  return margin === DEFAULT_MARGIN ? given : [...given, "--margin", String(margin)];
}

function parseMargin(value: number | string): number {
  const margin = Number(String(value).trim().replace(",", ".") || Number.NaN);
  if (margin >= 0 && Number.isFinite(margin)) return margin;
  throw new InputError(`--margin must be a number of shots from 0, like 0.1, not ${quote(value)}`);
}
