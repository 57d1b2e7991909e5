import { type Entrant, resolveEntrants } from "../../hosts/entrant.js";
import { pathOf } from "../../hosts/kinds.js";
import { HostPool } from "../../hosts/pool.js";
import { resolveSeed } from "../../random/seed.js";
import { type PlanOptions, resolveHosts, TEXTBOOK } from "../../runs/plan.js";
import { checkFiles, type FileOptions } from "../../runs/run-files.js";
import { checkPlacers, checkSettings, parametersTaken } from "./checks.js";
import { readVaried, type Varied, type Vary } from "./varied.js";

export interface SweepPlanOptions
  extends Omit<PlanOptions, "keepGoing" | "trace" | "heat">,
    Pick<FileOptions, "report" | "csvStyle" | "force"> {
  /** The settings and parameters to vary, each with its values. */
  vary: Vary;
  /** Streams one CSV row per combination and strategy to this file, or with `"-"` to standard output. */
  output?: string;
}

/** What all the runs of a sweep share. */
export interface SweepPlan {
  readonly options: PlanOptions;
  readonly varied: Varied[];
  readonly entrants: readonly Entrant[];
  /** For each entrant, the varied parameters that it takes. */
  readonly taken: readonly (readonly string[])[];
  /** The caller closes it. */
  readonly pool: HostPool;
}

/** Refuses every mistake that can be found before a game is played. */
export async function planSweep(given: SweepPlanOptions): Promise<SweepPlan> {
  const varied = readVaried(given.vary);
  // A seed of `random` is drawn once, so that all combinations share it.
  const seed = given.seed === undefined ? {} : { seed: resolveSeed(given.seed) };
  const options = { ...given, ...seed, trace: undefined, heat: undefined };
  const entrants = resolveEntrants(options.strategies ?? TEXTBOOK);
  const { placers, boardFiles } = await checkSettings(options, varied);
  const hosts = resolveHosts(options, entrants, placers);
  const inputs = [...boardFiles, ...[...entrants, ...placers].flatMap((entrant) => pathOf(entrant) ?? [])];
  const { output, report, botLog, csvStyle, force, signal } = options;
  checkFiles({ output, report, botLog, csvStyle, force }, inputs, hosts.warn);
  const pool = new HostPool(hosts);
  try {
    await checkPlacers(placers, pool);
    return { options, varied, entrants, pool, taken: await parametersTaken(entrants, varied, pool, signal) };
  } catch (error) {
    await pool.close();
    throw error;
  }
}
