import type { BatchOptions } from "../batch/options.js";
import { wholeMatches } from "../batch/range.js";
import type { StrategySpec } from "../hosts/entrant.js";
import { ROLES } from "../hosts/job.js";
import { formatCount, parseCount } from "../input/count.js";
import { InputError } from "../input/errors.js";
import { declareOptions } from "../input/options.js";
import { type GameOptions, resolveMatch } from "../runs/games.js";
import { type HostOptions, planRun } from "../runs/plan.js";
import { tryContract } from "../studies/check/contract.js";
import { anyFailed, type Finding } from "../studies/check/finding.js";
import { rolesOf } from "../studies/check/roles.js";
import { Trial } from "../studies/check/trial.js";
import { BATCH_OPTIONS, CONTROL_OPTIONS, GAME_OPTIONS, TIMEOUT_OPTIONS } from "./option-groups.js";
import { readOptions } from "./options.js";

export interface CheckOptions extends GameOptions, HostOptions, Omit<BatchOptions, "workers"> {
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

const USUAL_GAMES = 100;
/** Every shot of the main trial is kept in memory. */
const MAX_GAMES = 10_000;

/** Tries shooters and placers against the contract, and explains each finding. */
export async function check(given: CheckOptions): Promise<CheckReport> {
  const options = readOptions("check", CHECK_OPTIONS, given);
  const match = resolveMatch(options.match);
  if (2 * match > MAX_GAMES)
    throw new InputError(
      `check plays two matches, and at most ${formatCount(MAX_GAMES)} games: use --match ${MAX_GAMES / 2} or less`,
    );
  const usual = Math.max(2 * match, wholeMatches(USUAL_GAMES, match));
  const games = parseCount("--games (-n)", options.games ?? usual, 2 * match, MAX_GAMES);
  const plan = await planRun({ ...options, games }, ROLES);
  const strategies: CheckReport["strategies"] = [];
  for (const entrant of plan.entrants) {
    const findings: Finding[] = [];
    for (const role of await rolesOf(plan, entrant, options.signal)) {
      const found = await tryContract(new Trial(plan, entrant, role, options.signal));
      findings.push(
        ...found.map((one) => (role === "shooter" ? one : { ...one, check: `placer: ${one.check}` })),
      );
    }
    strategies.push({ name: entrant.label, passed: !anyFailed(findings), findings });
    options.onProgress?.(strategies.length, plan.entrants.length);
  }
  return { version: 1, passed: strategies.every(({ passed }) => passed), strategies };
}
