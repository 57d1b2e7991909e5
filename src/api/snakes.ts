import { basename } from "node:path";
import { type BatchOptions, resolveBatch } from "../batch/options.js";
import { playTask } from "../batch/play-task.js";
import { type CsvStyleName, resolveCsvStyle, rowLimitWarning } from "../formats/csv/writer.js";
import { checkOutputs, openOutput } from "../formats/output/output.js";
import { RacesWriter } from "../formats/snakes/races-writer.js";
import { declareOptions } from "../input/options.js";
import { solveTrack } from "../snakes/exact.js";
import {
  resolvePlayers,
  resolveTrack,
  SNAKES_RULE_OPTIONS,
  type SnakesRuleOptions,
} from "../snakes/rules.js";
import type { Jump } from "../snakes/track.js";
import { type SnakesSummary, SnakesTally } from "../studies/snakes/summary.js";
import { snakesTask } from "../studies/snakes/task.js";
import { BATCH_OPTIONS, CSV_OPTIONS } from "./option-groups.js";
import { readOptions, warnerOf } from "./options.js";

export interface SnakesOptions extends BatchOptions, Omit<SnakesRuleOptions, "jumps"> {
  /** `"classic"` (the default), `"none"`, the path of a CSV of `from,to`, or the pairs themselves. */
  jumps?: string | readonly Jump[];
  /** Streams one CSV row per game to this file, or with `"-"` to standard output. */
  output?: string;
  csvStyle?: CsvStyleName;
  /** Allows an existing file to be replaced. */
  force?: boolean;
  /** By default, warnings go to `console.warn`. */
  onWarning?: (message: string) => void;
}

export const SNAKES_OPTIONS = declareOptions<SnakesOptions>()({
  ...BATCH_OPTIONS,
  ...SNAKES_RULE_OPTIONS,
  ...CSV_OPTIONS,
});

/** Simulates seeded games of snakes and ladders, and solves the same board exactly. */
export async function snakes(given: SnakesOptions = {}): Promise<SnakesSummary> {
  const options = readOptions("snakes", SNAKES_OPTIONS, given);
  const began = performance.now();
  const { seed, range, workers } = resolveBatch(options);
  const players = resolvePlayers(options);
  const style = resolveCsvStyle(options.csvStyle);
  const { name, jumps, files } = await resolveJumps(options.jumps);
  const track = resolveTrack({ ...options, jumps });
  checkOutputs({ "--output": options.output }, () => options.force, files, warnerOf(options));
  // Solving comes first, since it refuses a board whose games would take for ever to play.
  const exact = solveTrack(track, players);

  const { cells, overshoot, extraTurn } = track.rules;
  const job = { rules: track.rules, players, seed };
  const settings = { seed, cells, overshoot, extra_turn: extraTurn ? "yes" : "no", jumps: name };
  const writer = new RacesWriter(players, settings, style);
  const tally = new SnakesTally(job);
  options.signal?.throwIfAborted();
  const output = options.output === undefined ? undefined : await openOutput(options.output);
  try {
    const warning = output && rowLimitWarning(range.count, style);
    if (warning) warnerOf(options)(warning);
    await output?.write(writer.header);
    for await (const chunk of playTask(snakesTask(job, exact.mean), { range, workers }, options)) {
      await output?.write(writer.rows(chunk.first, chunk));
      tally.add(chunk);
    }
  } finally {
    output?.close();
  }
  return {
    version: 1,
    ...{ seed, firstGame: range.first, players, cells, overshoot, extraTurn, jumps: name },
    exact,
    simulated: tally.figures(),
    seconds: (performance.now() - began) / 1000,
  };
}

async function resolveJumps(
  given: SnakesOptions["jumps"] = "classic",
): Promise<{ name: string; jumps?: readonly Jump[]; files?: string[] }> {
  if (typeof given !== "string") return { name: "custom", jumps: given };
  if (given === "classic") return { name: given };
  if (given === "none") return { name: given, jumps: [] };
  const { readJumps } = await import("../formats/snakes/jumps-reader.js");
  return { name: basename(given), jumps: await readJumps(given), files: [given] };
}
