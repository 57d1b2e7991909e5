import { type Batch, type BatchOptions, resolveBatch, resolveWorkers } from "../batch/options.js";
import type { TimeLimits } from "../batch/player.js";
import { STDOUT } from "../formats/output.js";
import type { Settings } from "../formats/results-writer.js";
import { type Entrant, resolveEntrants, type StrategySpec } from "../hosts/entrant.js";
import { type Games, setUpBoard } from "../hosts/job.js";
import { parseCount } from "../input/count.js";
import { parseDuration } from "../input/duration.js";
import { InputError } from "../input/errors.js";
import { type GameOptions, resolveGames } from "./games.js";

/** How users' own strategies are run. */
export interface GuestOptions {
  /** The most that one move may take: `"2s"` by default. A number is milliseconds. */
  moveTimeout?: number | string;
  /** The most that starting may take: `"10s"` by default. */
  startTimeout?: number | string;
  /** The most processes of modules and bots alive at once: 32 by default, or one a worker if that is more. */
  maxBots?: number | string;
  /** Records what is said to and by bots in this file. */
  botLog?: string;
  /** Hears of forfeits and other warnings. By default they go to `console.warn`. */
  onWarning?: (message: string) => void;
}

export interface PlanOptions extends BatchOptions, GameOptions, GuestOptions {
  /** By default `random`, `hunt-target` and `parity`. */
  strategies?: readonly StrategySpec[];
  /** Lists a strategy that cannot play as failed, and goes on with the others. */
  keepGoing?: boolean;
  /** Writes each game's layout, shots and answers to this file, as JSON Lines. */
  trace?: string;
  /** Adds to the trace what a strategy believed before each shot, if it has a `heat` function. */
  heat?: boolean;
  /** `false` plays every game through the referee: slower, and the same games. */
  kernel?: boolean;
}

/** A run's options, validated. */
export interface Plan extends Omit<Batch, "seed"> {
  readonly games: Games;
  readonly settings: Settings;
  /** What `--boards` named. */
  readonly boardFiles: readonly string[];
  readonly entrants: readonly Entrant[];
  readonly limits: TimeLimits;
  readonly maxBots: number;
  readonly botLog: string | undefined;
  /** The attempts that the first board took, as a hint of what dealing costs. */
  readonly attempts: number;
  readonly warn: (message: string) => void;
}

const TEXTBOOK = ["random", "hunt-target", "parity"];

export async function planRun(options: PlanOptions): Promise<Plan> {
  if (options.botLog === STDOUT) throw new InputError("--bot-log needs a file: name one");
  const { seed, range } = resolveBatch(options);
  const { games, settings } = await resolveGames(options, seed);
  const entrants = resolveEntrants(options.strategies ?? TEXTBOOK);
  return {
    range,
    ...resolveCapacity(options, entrants),
    games: options.trace === undefined ? games : { ...games, record: "shots" },
    settings,
    boardFiles: [options.boards ?? []].flat(),
    entrants,
    limits: {
      moveMs: parseDuration("--move-timeout", options.moveTimeout ?? "2s"),
      startMs: parseDuration("--start-timeout", options.startTimeout ?? "10s"),
    },
    botLog: options.botLog,
    // Dealing one board now refuses an impossible fleet before any file is touched.
    attempts: setUpBoard(games).deal(range.first),
    warn: options.onWarning ?? console.warn,
  };
}

/** How much may run at once. A bot holds its process for as long as it plays, so the cap on bots caps the workers too. */
export function resolveCapacity(
  options: Pick<PlanOptions, "workers" | "maxBots">,
  entrants: readonly Entrant[],
): Pick<Plan, "workers" | "maxBots"> {
  const workers = resolveWorkers(options.workers);
  const maxBots = parseCount("--max-bots", options.maxBots ?? Math.max(32, workers), 1, 1000);
  return { workers: entrants.some(isBot) ? Math.min(workers, maxBots) : workers, maxBots };
}

export function isBot({ source }: Entrant): boolean {
  return source.kind === "exec" || source.kind === "python";
}

/** The files that a run reads, which no output may replace. */
export function inputsOf({ entrants, boardFiles }: Plan): string[] {
  return [...boardFiles, ...entrants.flatMap(({ source }) => ("path" in source ? [source.path] : []))];
}
