import type { BatchOptions } from "../batch/options.js";
import { MAX_GAMES } from "../batch/range.js";
import type { StrategySpec } from "../hosts/entrant.js";
import { parseCount } from "../input/count.js";
import { InputError } from "../input/errors.js";
import { declareOptions, under } from "../input/options.js";
import { type GameOptions, resolveMatch } from "../runs/games.js";
import { type HostOptions, planRun } from "../runs/plan.js";
import { runTuning, type Tuning } from "../studies/tune/tuning.js";
import { BATCH_OPTIONS, CONTROL_OPTIONS, GAME_OPTIONS, HOST_OPTIONS } from "./option-groups.js";
import { readOptions } from "./options.js";

export interface TuneOptions
  extends Omit<BatchOptions, "firstGame" | "shard">,
    GameOptions,
    Omit<HostOptions, "botLog"> {
  strategy: StrategySpec;
  /** What to search: `"bias=0..2"`, `"depth=1..9:1"`, `"mode=a,b"`, or a declared name. By default, all declared. */
  param?: string | readonly string[];
  /** The most games to play in all: `100_000` by default. */
  games?: number | string;
  /** Stops the search, which then resolves with the best so far. Before the search has begun, it rejects. */
  signal?: AbortSignal;
}

const { botLog: _, ...LIMITS } = HOST_OPTIONS;

export const TUNE_OPTIONS = declareOptions<TuneOptions>()({
  strategy: {},
  ...under("Search", {
    param: {
      flag: "--param <NAME=RANGE>",
      help: "like bias=0..2, depth=1..9:1, mode=a,b, or a declared name; may be repeated (default: all declared)",
      repeats: true,
    },
    games: { ...BATCH_OPTIONS.games, help: "the most games to play in all, like 50k or 2M (default: 100k)" },
    seed: BATCH_OPTIONS.seed,
    workers: BATCH_OPTIONS.workers,
  }),
  ...GAME_OPTIONS,
  ...LIMITS,
  ...CONTROL_OPTIONS,
});

/** Searches a strategy's parameters, then measures the winner against the untuned strategy on fresh games. */
export async function tune(given: TuneOptions): Promise<Tuning> {
  const options = readOptions("tune", TUNE_OPTIONS, given);
  if (options.strategy === undefined)
    throw new InputError('tune needs a strategy, like { strategy: "./mine.ts" }');
  const match = resolveMatch(options.match);
  const budget = parseCount("--games (-n)", options.games ?? Math.max(100_000, 1000 * match), 1, MAX_GAMES);
  const plan = await planRun({
    ...options,
    ...{ games: match, firstGame: 0, shard: undefined, botLog: undefined, trace: undefined, heat: undefined },
    strategies: [options.strategy],
  });
  const asked = [options.param ?? []].flat().map(String);
  return runTuning({ ...plan, range: { first: 0, count: budget } }, asked, options);
}
