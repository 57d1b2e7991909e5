import type { Trace } from "../../formats/trace.js";
import type { Entrant } from "../../hosts/entrant.js";
import { HostPool } from "../../hosts/pool.js";
import { InputError } from "../../input/errors.js";
import type { Plan } from "../../runs/plan.js";
import { type Recording, recordGames } from "../../runs/record-games.js";
import { doubtAbout } from "./replays.js";

/** Two strategies' games on one board. `replay A B --json` prints exactly this. */
export interface ReplayPair {
  version: 1;
  game: number;
  /** The first shot, counting from 1, that they fire at different cells, or that only one fires. */
  partAt: number | null;
  traces: [Trace, Trace];
}

interface Options {
  readonly heat?: boolean;
  readonly signal?: AbortSignal;
}

/** Plays a game with a plan's only strategy. */
export async function replayOne(plan: Plan, game: number, options: Options): Promise<Trace> {
  const [entrant] = plan.entrants;
  return checked(
    plan,
    entrant,
    await recordGames(plan, entrant, [{ first: game, count: 1 }], options),
    options,
  );
}

/** Plays a game with each of a plan's two strategies. */
export async function replayBoth(plan: Plan, game: number, options: Options): Promise<ReplayPair> {
  const placer = plan.games.placer?.label;
  const traces: Trace[] = [];
  // One pool, so that both write to one --bot-log.
  const pool = new HostPool({ ...plan, workers: 1 });
  try {
    for (const entrant of plan.entrants) {
      const recording = await recordGames(plan, entrant, [{ first: game, count: 1 }], { ...options, pool });
      if (recording.traits.placer?.learns) {
        throw new InputError(
          `the placer ${placer} learns from each shooter, so two do not get the same board: replay each alone, or use another --placement`,
        );
      }
      traces.push(await checked(plan, entrant, recording, options));
    }
  } finally {
    await pool.close();
  }
  const [a, b] = traces;
  if (String(a.layout) !== String(b.layout)) {
    throw new InputError(
      `the placer ${placer} laid two different boards for game ${game}: make it draw from setup.random alone, or replay each strategy alone`,
    );
  }
  const longer = a.shots.length < b.shots.length ? b : a;
  const at = longer.shots.findIndex((_, at) => a.shots[at] !== b.shots[at]);
  return { version: 1, game, partAt: at < 0 ? null : at + 1, traces: [a, b] };
}

/** A recording's one trace, after a warning of any forfeit, and of any doubt that it is the run's game. */
async function checked(
  plan: Plan,
  entrant: Entrant,
  { traces: [trace], failures }: Recording,
  { signal }: Options,
): Promise<Trace> {
  for (const { result, detail } of failures) plan.warn(`${trace.strategy} forfeits (${result}): ${detail}`);
  const doubt = await doubtAbout(plan, entrant, trace, signal);
  if (doubt) plan.warn(doubt);
  return trace;
}
