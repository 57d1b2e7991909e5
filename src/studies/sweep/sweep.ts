import type { StrategySummary } from "../../analysis/tally.js";
import { resolveRange } from "../../batch/range.js";
import type { Entrant } from "../../hosts/entrant.js";
import type { HostPool } from "../../hosts/pool.js";
import { InputError } from "../../input/errors.js";
import { repaysThreads } from "../../runs/costs.js";
import { resolveMatch } from "../../runs/games.js";
import { withValues } from "../../runs/parameters.js";
import { type Plan, type PlanOptions, planRun } from "../../runs/plan.js";
import { playRun, type RunSummary } from "../../runs/run.js";
import { optionsFor } from "./checks.js";
import { type Combination, combinationsOf, combinationText, type Varied } from "./varied.js";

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
}

export interface FailedRow extends Row {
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

/** What all the runs of a sweep share. */
export interface SweepPlan {
  readonly options: PlanOptions;
  readonly varied: readonly Varied[];
  readonly entrants: readonly Entrant[];
  /** For each entrant, the varied parameters that it takes. */
  readonly taken: readonly (readonly string[])[];
  readonly pool: HostPool;
}

/** Plays each combination in turn, and yields its rows and its notes. */
export async function* playSweep(sweep: SweepPlan): AsyncGenerator<{ rows: SweepRow[]; notes: string[] }> {
  const { options, entrants, pool } = sweep;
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
    const { plan, summary, cause } = await playCombination(sweep, values, total, {
      onProgress: (played) => options.onProgress?.(done + played, total),
      onWarning: (message) => warnings.push(message),
    });
    const { seed = null, rules = null, placement = null } = plan?.settings ?? {};
    const rows = entrants.map(({ label }): SweepRow => {
      const row = { values, strategy: label, seed, rules, placement };
      const played = summary?.strategies.find(({ name }) => name === label);
      if (summary && played) {
        const { name, ...figures } = played;
        return { ...row, failure: null, ...figures, attempts: summary.attempts };
      }
      // When no strategy can play, the run gives each one's cause only as a warning.
      const own = summary
        ? summary.failed.find(({ name }) => name === label)?.cause
        : warnings.find((warning) =>
            ["cannot start", "lost all"].some((why) => warning.startsWith(`${label} ${why}`)),
          );
      return { ...row, failure: own ?? (cause as string) };
    });
    for (const warning of warnings) {
      if (!shown.has(warning) && !rows.some(({ failure }) => failure === warning))
        pool.settings.warn(`with ${combinationText(values)}: ${warning}`);
      shown.add(warning);
    }
    done += counts[at];
    options.onProgress?.(done, total);
    yield { rows, notes: summary?.notes ?? [] };
  }
}

async function playCombination(
  { options, entrants, taken, pool }: SweepPlan,
  values: Combination,
  total: number,
  hooks: Pick<PlanOptions, "onProgress" | "onWarning">,
): Promise<{ plan?: Plan; summary?: RunSummary; cause?: string }> {
  const varying = entrants.map((entrant, at) => {
    const own = Object.fromEntries(taken[at].map((name) => [name, values[name]]));
    return taken[at].length > 0 ? { ...withValues(entrant, own), label: entrant.label } : entrant;
  });
  let plan: Plan | undefined;
  try {
    const planned = await planRun({
      ...optionsFor(options, values),
      ...hooks,
      workers: pool.settings.workers,
    });
    plan = { ...planned, entrants: varying };
    // The threads serve every run, so it is the whole sweep that must repay them.
    const alwaysThreads = repaysThreads(plan, total);
    const controls = { signal: options.signal, onProgress: hooks.onProgress, keepGoing: true };
    return { plan, summary: (await playRun(plan, controls, { pool, alwaysThreads })).summary };
  } catch (error) {
    if (!(error instanceof InputError) || options.signal?.aborted) throw error;
    return { plan, cause: error.message };
  }
}
