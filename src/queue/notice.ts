import { type Entrant, MAX_STRATEGIES } from "../hosts/entrant.js";
import type { Games } from "../hosts/job.js";
import type { TimeLimits } from "../hosts/pool.js";
import { parseChoice } from "../input/choice.js";
import { parseDuration } from "../input/duration.js";
import { quote } from "../input/errors.js";
import { PLACEMENTS } from "../naval/placement.js";
import { RESULTS } from "../naval/result.js";
import { resolveRules } from "../naval/rules.js";
import type { LocalExecutor } from "../runs/local-executor.js";
import type { Plan } from "../runs/plan.js";
import { findBuiltIn } from "../strategies/catalogue.js";
import { engineVersion, type Identity, identityOf } from "./versions.js";

/** How a run is described to workers. It is data: it names strategies, and never says how to start one. */
export interface Notice {
  readonly engine: string;
  readonly games: Games;
  readonly settings: Plan["settings"];
  readonly limits: TimeLimits;
  readonly count: number;
  readonly strategies: readonly (Identity & Pick<Entrant, "label" | "params">)[];
  /** The shots of the first few games, by game and by strategy, which show a change in a file that a strategy imports. */
  readonly opening: readonly (readonly (number | null)[])[];
}

const OPENING = { games: 10, seconds: 1 };

export async function noticeOf(plan: Plan, local: LocalExecutor): Promise<Notice> {
  const strategies = local.entrants.map(({ source, label, params }) => ({
    ...identityOf(source),
    label,
    params,
  }));
  const opening: (number | null)[][] = [];
  const games = strategies.every(({ builtIn }) => builtIn) ? 0 : OPENING.games;
  for (
    const began = performance.now();
    opening.length < games && performance.now() - began < 1000 * OPENING.seconds;
  ) {
    opening.push(await shotsOfGame(local, opening.length));
  }
  const { settings, limits, range } = plan;
  return {
    engine: engineVersion(),
    games: plan.games,
    settings,
    limits,
    count: range.count,
    strategies,
    opening,
  };
}

/** A worker's plan for a run, with strategies from its own list only. Throws why it must be turned away. */
export function planOf(
  notice: Notice,
  own: readonly Entrant[],
  machine: Pick<Plan, "workers" | "maxBots" | "warn">,
): Plan {
  const engine = engineVersion();
  if (notice.engine !== engine) {
    throw new Error(
      `it runs engine ${engine}, and the run needs ${quote(notice.engine)}: install the same version`,
    );
  }
  if (notice.strategies.length > MAX_STRATEGIES) throw new Error("the run has too many strategies");
  const { moveMs, startMs } = notice.limits;
  return {
    ...machine,
    games: gamesOf(notice.games),
    settings: notice.settings,
    entrants: notice.strategies.map((wanted) => entrantFor(wanted, own)),
    limits: {
      moveMs: parseDuration("--move-timeout", moveMs),
      startMs: parseDuration("--start-timeout", startMs),
    },
    range: { first: 0, count: Number(notice.count) },
    boardFiles: [],
    botLog: undefined,
    attempts: 0,
  };
}

/** Throws unless this machine's strategies open as the coordinator's did. */
export async function checkOpening({ opening }: Notice, executor: LocalExecutor): Promise<void> {
  for (const [game, expected] of opening.slice(0, OPENING.games).entries()) {
    const played = await shotsOfGame(executor, game);
    const at = played.findIndex((shots, at) => shots !== null && shots !== (expected[at] ?? shots));
    if (at < 0) continue;
    const { label } = executor.entrants[at];
    throw new Error(
      `its ${label} plays game ${game} differently: give it the same version, and run bataille check on it`,
    );
  }
}

/** `null` for a timeout, which says nothing of the code. */
async function shotsOfGame(executor: LocalExecutor, game: number): Promise<(number | null)[]> {
  const { strategies } = await executor.play({ first: game, count: 1 });
  return strategies.map(({ shots, results }) => (RESULTS[results[0]] === "timeout" ? null : shots[0]));
}

function entrantFor(wanted: Notice["strategies"][number], own: readonly Entrant[]): Entrant {
  const label = String(wanted.label);
  const params = Object.fromEntries(
    Object.entries(wanted.params).map(([name, value]) => [name, String(value)]),
  );
  const builtIn = wanted.builtIn ? findBuiltIn(wanted.name) : undefined;
  if (builtIn) return { label, source: { kind: "built-in", name: builtIn.name }, params };

  const namesakes = own.filter(({ source }) => identityOf(source).name === wanted.name);
  const same = namesakes.find(({ source }) => identityOf(source).digest === wanted.digest);
  if (same) return { label, source: same.source, params };
  throw new Error(
    namesakes.length > 0
      ? `it has another version of ${quote(wanted.name)}: copy the run's own to that machine`
      : `it was not given ${quote(wanted.name)}: add that strategy to the worker's command line`,
  );
}

function gamesOf({ rules: given, seed, boards, match, kernel, record }: Games): Games {
  const rules = resolveRules({ rules: given });
  const common = {
    rules,
    seed: String(seed),
    match: Number(match),
    kernel: Boolean(kernel),
    ...(record && { record: "shots" as const }),
  };
  if (typeof boards === "string") return { ...common, boards: parseChoice("placement", boards, PLACEMENTS) };
  const isCell = (cell: number): boolean =>
    Number.isInteger(cell) && cell >= 0 && cell < rules.width * rules.height;
  const fits = boards.every(
    (layout) =>
      String(layout.map((ship) => ship.length)) === String(rules.fleet) &&
      layout.every((ship) => ship.every(isCell)),
  );
  if (!fits || boards.length === 0) throw new Error("the run's boards do not fit its rules");
  return { ...common, boards };
}
