import { resolveEntrants } from "../hosts/entrant.js";
import { RefereedShooter } from "../hosts/inline/shooter.js";
import { jobOf } from "../hosts/job.js";
import { builtInOf, isBot } from "../hosts/kinds.js";
import type { Scores } from "../hosts/scores.js";
import { LocalExecutor } from "../runs/local-executor.js";
import { planRun } from "../runs/plan.js";
import type { BenchCase, Timed } from "./case.js";
import type { CaseRules } from "./case-rules.js";

/** Enough games that a processor's branch predictor cannot memorise them, and few enough that a call is short. */
const MAX_GAMES = 2048;
const MIN_GAMES = 4;
const CALL_MICROSECONDS = 10_000;

/** Whole games of one strategy on the default rules unless given others, placement included. Every call plays the same games. */
export function strategyCase(spec: string, rules?: CaseRules): BenchCase {
  const [{ label, labelled, params }] = resolveEntrants([spec]);
  const settings = Object.entries(labelled ? {} : params).map((pair) => pair.join("="));
  const name = `game/${label}${settings.length > 0 ? `:${settings.join(",")}` : ""}`;
  return {
    name: name + (rules?.suffix ?? ""),
    unit: "game",
    part: "shot",
    setup: () => playing(spec, rules),
  };
}

async function playing(spec: string, rules: CaseRules | undefined): Promise<Timed> {
  const plan = await planRun({ ...rules?.options, strategies: [spec], workers: 1, kernel: false });
  const [entrant] = plan.entrants;
  if (isBot(entrant) || plan.games.placer) {
    const executor = new LocalExecutor(plan);
    await executor.start({ screen: true });
    return {
      batch: MIN_GAMES,
      run: async () => shotsIn((await executor.play({ first: 20, count: MIN_GAMES })).strategies[0]),
    };
  }
  // Even a module plays in this process, where a profile can see it.
  const shooter = await RefereedShooter.build({ ...jobOf(plan.games, entrant, "shooter"), long: true });
  const play = shooter.shoot.bind(shooter);
  const cost = builtInOf(entrant, "shooter")?.cost;
  let count = MIN_GAMES;
  const microseconds = (): number => (cost ? cost * count : 1e6 * play({ first: 0, count }).seconds);
  // In large steps, so that two versions of a strategy nearly always get the same games.
  while (count < MAX_GAMES && 4 * microseconds() < CALL_MICROSECONDS) count *= 8;
  return { batch: count, run: () => shotsIn(play({ first: 0, count })) };
}

/** A forfeit ends a game early, which would look like speed. */
function shotsIn({ moves, failures: [failure] }: Scores): number {
  if (failure) throw new Error(`it forfeits game ${failure.game} (${failure.result}): ${failure.detail}`);
  return moves;
}
