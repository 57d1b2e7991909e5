import { MAX_GAMES } from "../batch/range.js";
import { checkOutputs } from "../formats/output/output.js";
import type { Trace } from "../formats/trace.js";
import type { StrategySpec } from "../hosts/entrant.js";
import { parseCount } from "../input/count.js";
import { InputError } from "../input/errors.js";
import { declareOptions, under } from "../input/options.js";
import { type GameOptions, resolveMatch } from "../runs/games.js";
import { type HostOptions, inputsOf, type Plan, planRun } from "../runs/plan.js";
import { type ReplayPair, replayBoth, replayOne } from "../studies/compare/one-board.js";
import { BATCH_OPTIONS, CONTROL_OPTIONS, CSV_OPTIONS, GAME_OPTIONS, HOST_OPTIONS } from "./option-groups.js";
import { readOptions } from "./options.js";

export interface ReplayOptions extends GameOptions, HostOptions {
  strategy: StrategySpec;
  /** 0 by default. */
  game?: number | string;
  seed?: string | number;
  /** Also keeps what the strategy believed before each shot, if it has a `heat` function. */
  heat?: boolean;
  /** Allows `botLog` to replace a file. */
  force?: boolean;
  signal?: AbortSignal;
}

export interface ReplayPairOptions extends Omit<ReplayOptions, "strategy"> {
  /** Two strategies, to play the same board. */
  strategies: readonly StrategySpec[];
}

export const REPLAY_OPTIONS = declareOptions<ReplayOptions>()({
  strategy: {},
  ...under("Options", {
    game: { flag: "--game <N>", help: "the game's number (default: 0, or the first in a trace file)" },
    seed: BATCH_OPTIONS.seed,
    heat: { kind: "switch", flag: "--heat", help: "show what the strategy itself believed before each shot" },
  }),
  ...GAME_OPTIONS,
  ...under("Your own strategies", { ...HOST_OPTIONS, maxBots: {}, force: CSV_OPTIONS.force }),
  signal: CONTROL_OPTIONS.signal,
  onWarning: CONTROL_OPTIONS.onWarning,
});

/** Plays two strategies on the board of one game, and finds the first shot where they part. */
export function replay(options: ReplayPairOptions): Promise<ReplayPair>;
// Last, since `ReturnType<typeof replay>` and `Parameters` read the last overload.
/** Plays one game of a run again, and gives its layout, shots and answers. */
export function replay(options: ReplayOptions): Promise<Trace>;
export async function replay(given: ReplayOptions | ReplayPairOptions): Promise<Trace | ReplayPair> {
  if (isPair(given)) return replayPair(given);
  const options = readOptions("replay", REPLAY_OPTIONS, given);
  const { plan, game } = await planGame(options, [options.strategy]);
  return replayOne(plan, game, options);
}

/** Programs pass a run's options, `strategies` among them, along with the one `strategy` to replay. */
function isPair(given: Partial<ReplayOptions & ReplayPairOptions>): given is ReplayPairOptions {
  return (given?.strategy ?? null) === null && (given?.strategies ?? null) !== null;
}

async function replayPair(given: ReplayPairOptions): Promise<ReplayPair> {
  const options = readOptions("replay", { ...REPLAY_OPTIONS, strategies: {} }, given);
  if (!Array.isArray(options.strategies) || options.strategies.length !== 2)
    throw new InputError('strategies must list two, like ["density", "bayes"]: for one, use strategy');
  const { plan, game } = await planGame(options, options.strategies);
  return replayBoth(plan, game, options);
}

/** The plan of the match that holds the game. */
async function planGame(
  options: Omit<ReplayOptions, "strategy">,
  strategies: readonly StrategySpec[],
): Promise<{ plan: Plan; game: number }> {
  const game = parseCount("--game", options.game ?? 0, 0, MAX_GAMES - 1);
  const match = resolveMatch(options.match);
  const itsMatch = { firstGame: game - (game % match), games: match };
  const plan = await planRun({ ...options, strategies, ...itsMatch, heat: false });
  checkOutputs({ "--bot-log": plan.botLog }, () => options.force, inputsOf(plan));
  return { plan, game };
}
