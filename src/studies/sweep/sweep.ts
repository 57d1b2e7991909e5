import { halfWidth, interval } from "../../analysis/moments.js";
import { PowerSums } from "../../analysis/power-sums.js";
import type { StrategySummary } from "../../analysis/tally.js";
import { resolveRange } from "../../batch/range.js";
import { resolveCsvStyle } from "../../formats/csv/writer.js";
import { openOutput } from "../../formats/output/output.js";
import type { FailedStrategy } from "../../formats/results/summary.js";
import type { NavalChunk } from "../../hosts/scores.js";
import { InputError } from "../../input/errors.js";
import { repaysThreads } from "../../runs/costs.js";
import { resolveMatch } from "../../runs/games.js";
import { NoneCanPlay } from "../../runs/local-executor.js";
import { withValues } from "../../runs/parameters.js";
import { type PlanOptions, planRun } from "../../runs/plan.js";
import { playRun } from "../../runs/run.js";
import type { FileOptions } from "../../runs/run-files.js";
import { sweepCsv } from "./csv.js";
import type { SweepPlan } from "./plan.js";
import { type Combination, combinationsOf, combinationText, optionsFor, type Varied } from "./varied.js";

interface Row {
  /** By varied name. */
  values: Combination;
  strategy: string;
  /** As a run's summary names them: `null` where the combination has none. */
  seed: string | null;
  rules: string | null;
  placement: string | null;
}

/** With the figures that `simulate` gives. `attempts` is the mean draws of a placement, if a law drew the fleets. */
export interface PlayedRow extends Row, Omit<StrategySummary, "name"> {
  failure: null;
  attempts: number | null;
  /** Its 95% interval. */
  attemptsLow: number | null;
  attemptsHigh: number | null;
}

interface FailedRow extends Row {
  /** Why it could not be played. */
  failure: string;
}

export type SweepRow = PlayedRow | FailedRow;

/** What `sweep` found. `--json` prints exactly this. */
export interface Sweep {
  version: 1;
  varied: Varied[];
  /** One for each combination and strategy. The last name changes fastest, and the strategy faster still. */
  rows: SweepRow[];
  notes: string[];
  seconds: number;
}

type SweepFiles = Pick<FileOptions, "output" | "csvStyle">;

/** Plays each combination in turn, and streams its rows to a file. */
export async function playSweep(sweep: SweepPlan, files: SweepFiles): Promise<Pick<Sweep, "rows" | "notes">> {
  const csv = sweepCsv(sweep.varied, resolveCsvStyle(files.csvStyle));
  const output = files.output === undefined ? undefined : await openOutput(files.output);
  const rows: SweepRow[] = [];
  const notes = new Set<string>();
  let written = 0;
  try {
    for await (const run of playCombinations(sweep)) {
      rows.push(...run.rows);
      for (const note of run.notes) notes.add(note);
      // Until something has played, the sweep may yet be refused, and a file that it would replace is kept.
      if (written === 0 && run.rows.every(({ failure }) => failure !== null)) continue;
      await output?.write((written === 0 ? csv.header : "") + rows.slice(written).map(csv.line).join(""));
      written = rows.length;
    }
  } finally {
    output?.close();
  }
  if (written > 0) return { rows, notes: [...notes] };
  throw new InputError(
    `no combination can be played. With ${combinationText(rows[0].values)}: ${rows[0].failure}`,
  );
}

/** Yields each combination's rows and notes. A warning is shown once, and not at all if a row has it as its cause. */
async function* playCombinations(sweep: SweepPlan): AsyncGenerator<Pick<Sweep, "rows" | "notes">> {
  const { options, pool } = sweep;
  const combinations = combinationsOf(sweep.varied);
  const counts = combinations.map((values) => {
    const own = optionsFor(options, values);
    return resolveRange(own, resolveMatch(own.match)).count;
  });
  const total = counts.reduce((sum, count) => sum + count);
  const shown = new Set<string>();
  let done = 0;
  for (const [at, values] of combinations.entries()) {
    const warnings: string[] = [];
    const run = await playCombination(sweep, values, total, {
      onProgress: (played) => options.onProgress?.(done + played, total),
      onWarning: (message) => warnings.push(message),
    });
    for (const warning of warnings) {
      if (!shown.has(warning) && !run.rows.some(({ failure }) => failure === warning))
        pool.settings.warn(`with ${combinationText(values)}: ${warning}`);
      shown.add(warning);
    }
    done += counts[at];
    options.onProgress?.(done, total);
    yield run;
  }
}

async function playCombination(
  { options, entrants, taken, pool }: SweepPlan,
  values: Combination,
  total: number,
  hooks: Pick<PlanOptions, "onProgress" | "onWarning">,
): Promise<Pick<Sweep, "rows" | "notes">> {
  const varying = entrants.map((entrant, at) => {
    const own = Object.fromEntries(taken[at].map((name) => [name, values[name]]));
    return taken[at].length > 0 ? { ...withValues(entrant, own), label: entrant.label } : entrant;
  });
  let settings: Omit<Row, "values" | "strategy"> = { seed: null, rules: null, placement: null };
  const rowOf = (strategy: string): Row => ({ values, strategy, ...settings });
  try {
    const planned = await planRun({
      ...optionsFor(options, values),
      ...hooks,
      workers: pool.settings.workers,
    });
    const plan = { ...planned, entrants: varying };
    settings = plan.settings;
    // The threads serve every run, so it is the whole sweep that must repay them.
    const alwaysThreads = repaysThreads(plan, total);
    const controls = { signal: options.signal, onProgress: hooks.onProgress, keepGoing: true };
    const draws = new PowerSums();
    const observe = ({ strategies: [{ attempts }] }: NavalChunk): undefined => {
      for (let at = 0; at < attempts.length; at++) draws.add(attempts[at]);
    };
    const { summary } = await playRun(plan, controls, { pool, alwaysThreads, observe });
    const { strategies, failed, attempts, notes } = summary;
    const { low: attemptsLow, high: attemptsHigh } = attemptsInterval(attempts, draws);
    const rows = entrants.map(({ label }): SweepRow => {
      const played = strategies.find(({ name }) => name === label);
      if (played === undefined) return { ...rowOf(label), failure: causeIn(failed, label) };
      const { name: _, ...figures } = played;
      return { ...rowOf(label), failure: null, ...figures, attempts, attemptsLow, attemptsHigh };
    });
    return { rows, notes };
  } catch (error) {
    if (!(error instanceof InputError) || options.signal?.aborted) throw error;
    const rows = entrants.map(({ label }) => ({
      ...rowOf(label),
      failure: error instanceof NoneCanPlay ? causeIn(error.failed, label) : error.message,
    }));
    return { rows, notes: [] };
  }
}

function causeIn(failed: readonly FailedStrategy[], label: string): string {
  return (failed.find(({ name }) => name === label) as FailedStrategy).cause;
}

/** Each board is drawn alone, so the interval counts games even in matches. */
function attemptsInterval(mean: number | null, draws: PowerSums): ReturnType<typeof interval> {
  if (mean === null) return { low: null, high: null };
  const { low, high } = interval(mean, halfWidth(draws.moments()));
  return { low: low && Math.max(1, low), high };
}
