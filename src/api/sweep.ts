import { resolveCsvStyle } from "../formats/csv/writer.js";
import { type Output, openOutput } from "../formats/output/output.js";
import { resolveEntrants } from "../hosts/entrant.js";
import { pathOf } from "../hosts/kinds.js";
import { HostPool } from "../hosts/pool.js";
import { InputError } from "../input/errors.js";
import { declareOptions, under } from "../input/options.js";
import { shellLine } from "../input/shell.js";
import { resolveSeed } from "../random/seed.js";
import { panelsOf } from "../report/sweep/panels.js";
import { flagWords } from "../runs/command-line.js";
import { type PlanOptions, resolveHosts, TEXTBOOK } from "../runs/plan.js";
import { checkFiles, type FileOptions } from "../runs/run-files.js";
import { checkPlacers, checkSettings, parametersTaken } from "../studies/sweep/checks.js";
import { sweepCsv } from "../studies/sweep/csv.js";
import { playSweep, type Sweep, type SweepPlan } from "../studies/sweep/sweep.js";
import { combinationText, readVaried, SETTINGS, type Varied, type Vary } from "../studies/sweep/varied.js";
import {
  BATCH_OPTIONS,
  CSV_OPTIONS,
  GAME_OPTIONS,
  HOST_OPTIONS,
  REPORT_OPTIONS,
  RUN_OPTIONS,
} from "./option-groups.js";
import { readOptions } from "./options.js";
import { checkFigures, type ReportOptions, wantsReport, writeReportFiles } from "./report-files.js";

export interface SweepOptions
  extends Omit<PlanOptions, "keepGoing" | "trace" | "heat">,
    Pick<FileOptions, "csvStyle" | "force">,
    ReportOptions {
  /** The settings and parameters to vary, each with its values. */
  vary: Vary;
  /** Streams one CSV row per combination and strategy to this file, or with `"-"` to standard output. */
  output?: string;
}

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
  const varied = readVaried(options.vary);
  // A seed of `random` is drawn once, so that all combinations share it.
  if (options.seed !== undefined) options.seed = resolveSeed(options.seed);
  const entrants = resolveEntrants(options.strategies ?? TEXTBOOK);
  const { placers, boardFiles } = await checkSettings(options, varied);
  const pool = new HostPool(resolveHosts(options, entrants, placers));
  const inputs = [...boardFiles, ...[...entrants, ...placers].flatMap((entrant) => pathOf(entrant) ?? [])];
  const { output, report, botLog, csvStyle, force, signal } = options;
  checkFiles({ output, report, botLog, csvStyle, force }, inputs, pool.settings.warn);
  const panels = panelsOf(
    varied,
    entrants.map(({ label }) => label),
  );
  try {
    await checkPlacers(placers, pool);
    const taken = await parametersTaken(entrants, varied, pool, signal);
    checkFigures(
      options,
      panels.map(({ name }) => name),
    );
    const plan = {
      options: { ...options, trace: undefined, heat: undefined },
      varied,
      entrants,
      taken,
      pool,
    };
    const results = await playAndWrite(plan, options);
    const summary: Sweep = { version: 1, varied, ...results, seconds: (performance.now() - began) / 1000 };
    if (wantsReport(options)) {
      const { sweepReport } = await import("../report/sweep/page.js");
      await writeReportFiles(options, sweepReport(summary, panels, commandOf(options, varied)));
    }
    return summary;
  } finally {
    await pool.close();
  }
}

async function playAndWrite(plan: SweepPlan, options: SweepOptions): Promise<Pick<Sweep, "rows" | "notes">> {
  const csv = sweepCsv(plan.varied, resolveCsvStyle(options.csvStyle));
  const rows: Sweep["rows"] = [];
  const notes = new Set<string>();
  const output: Output | undefined =
    options.output === undefined ? undefined : await openOutput(options.output);
  let written = 0;
  try {
    for await (const run of playSweep(plan)) {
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

/** These decide the rows, so the report's command has them. */
const FOR_PLAYING = [
  ...SETTINGS,
  "games",
  "firstGame",
  "shard",
  "water",
  "moveTimeout",
  "startTimeout",
] as const;

/** The command that plays a sweep again. There is none if the library was given a function or an object. */
function commandOf(options: SweepOptions, varied: readonly Varied[]): string | null {
  const strategies = options.strategies ?? [];
  const given = FOR_PLAYING.flatMap((name) => {
    const flag = `--${name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`;
    const values =
      name === "boards"
        ? [options.boards].flat()
        : [name === "fleet" ? options.fleet?.toString() : options[name]];
    return values.filter((value) => value !== undefined).map((value) => ({ flag, value }));
  });
  const isWord = (value: unknown): boolean => typeof value !== "object" && typeof value !== "function";
  if (![...strategies, ...given.map(({ value }) => value)].every(isWord)) return null;
  return shellLine([
    ...["bataille", "sweep", ...strategies.map(String)],
    ...varied.flatMap(({ name, values }) => ["--vary", `${name}=${values}`]),
    ...given.flatMap(({ flag, value }) => flagWords(flag, String(value))),
  ]);
}
