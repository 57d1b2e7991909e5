import type { BatchOptions } from "../batch/options.js";
import type { StrategySpec } from "../hosts/entrant.js";
import { parseCount } from "../input/count.js";
import { declareOptions } from "../input/options.js";
import type { GameOptions } from "../runs/games.js";
import { type GuestOptions, planRun } from "../runs/plan.js";
import { ContractTrial, type Finding } from "../studies/check/contract.js";
import { BATCH_OPTIONS, CONTROL_OPTIONS, GAME_OPTIONS, TIMEOUT_OPTIONS } from "./option-groups.js";
import { readOptions } from "./options.js";

export interface CheckOptions extends GameOptions, GuestOptions, Omit<BatchOptions, "workers"> {
  strategies: readonly StrategySpec[];
  /** The games of the main trial: 100 by default. */
  games?: number | string;
}

export const CHECK_OPTIONS = declareOptions<CheckOptions>()({
  strategies: {},
  games: { ...BATCH_OPTIONS.games, help: "the games of the main trial (default: 100)" },
  seed: BATCH_OPTIONS.seed,
  firstGame: {},
  shard: {},
  ...GAME_OPTIONS,
  ...TIMEOUT_OPTIONS,
  maxBots: {},
  botLog: { kind: "path" },
  ...CONTROL_OPTIONS,
});

/** What `check --json` prints. */
export interface CheckReport {
  version: 1;
  passed: boolean;
  strategies: { name: string; passed: boolean; findings: Finding[] }[];
}

/** Every shot of the main trial is kept in memory. */
const MAX_GAMES = 10_000;

/** Tries strategies against the contract, and explains each finding. */
export async function check(given: CheckOptions): Promise<CheckReport> {
  const options = readOptions("check", CHECK_OPTIONS, given);
  const games = parseCount("--games (-n)", options.games ?? 100, 2, MAX_GAMES);
  const plan = await planRun({ ...options, games, onWarning: () => {} });
  const strategies: CheckReport["strategies"] = [];
  for (const entrant of plan.entrants) {
    const findings = await new ContractTrial(plan, entrant, options.signal).findings();
    strategies.push({
      name: entrant.label,
      passed: findings.every(({ status }) => status !== "failed"),
      findings,
    });
    options.onProgress?.(strategies.length, plan.entrants.length);
  }
  return { version: 1, passed: strategies.every(({ passed }) => passed), strategies };
}
