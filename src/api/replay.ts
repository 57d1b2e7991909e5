import { MAX_GAMES } from "../batch/range.js";
import { checkOutputs } from "../formats/output.js";
import type { Trace } from "../formats/trace.js";
import type { StrategySpec } from "../hosts/entrant.js";
import { parseCount } from "../input/count.js";
import { declareOptions, under } from "../input/options.js";
import { type GameOptions, resolveMatch } from "../runs/games.js";
import { type HostOptions, inputsOf, planRun } from "../runs/plan.js";
import { recordGames } from "../runs/record-games.js";
import { doubtAbout } from "../studies/compare/replays.js";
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

export const REPLAY_OPTIONS = declareOptions<ReplayOptions>()({
  strategy: {},
  ...under("Options", {
    game: { flag: "--game <N>", help: "the game's number (default: 0, or the first in a trace file)" },
    seed: BATCH_OPTIONS.seed,
    heat: { kind: "switch", flag: "--heat", help: "show what the strategy believed before each shot" },
  }),
  ...GAME_OPTIONS,
  ...under("Your own strategies", { ...HOST_OPTIONS, maxBots: {}, force: CSV_OPTIONS.force }),
  signal: CONTROL_OPTIONS.signal,
  onWarning: CONTROL_OPTIONS.onWarning,
});

/** Plays one game of a run again, and gives its layout, shots and answers. */
export async function replay(given: ReplayOptions): Promise<Trace> {
  const options = readOptions("replay", REPLAY_OPTIONS, given);
  const game = parseCount("--game", options.game ?? 0, 0, MAX_GAMES - 1);
  const match = resolveMatch(options.match);
  const itsMatch = { firstGame: game - (game % match), games: match };
  const plan = await planRun({ ...options, strategies: [options.strategy], ...itsMatch, heat: false });
  checkOutputs({ "--bot-log": plan.botLog }, () => options.force, inputsOf(plan));
  const { traces, failures } = await recordGames(
    plan,
    plan.entrants[0],
    [{ first: game, count: 1 }],
    options,
  );
  const [trace] = traces;
  for (const { result, detail } of failures) plan.warn(`${trace.strategy} forfeits (${result}): ${detail}`);
  const doubt = await doubtAbout(plan, trace, options.signal);
  if (doubt) plan.warn(doubt);
  return trace;
}
