import type { Range } from "../batch/range.js";
import type { Executor } from "../batch/runner.js";
import { CHUNK_SECONDS, Workers, worthThreads } from "../batch/workers.js";
import type { FailedStrategy } from "../formats/summary-csv.js";
import type { Entrant } from "../hosts/entrant.js";
import { type LaneJob, PLAYER_MODULE } from "../hosts/job.js";
import type { Lane, NavalChunk } from "../hosts/scores.js";
import { InputError } from "../input/errors.js";
import { findBuiltIn } from "../strategies/catalogue.js";
import type { Guard } from "./lanes/guard.js";
import type { Guests } from "./lanes/guests.js";
import { prepare } from "./lanes/player.js";
import { isBot, type Plan } from "./plan.js";

export interface NavalExecutor extends Executor<NavalChunk> {
  close(): Promise<void>;
}

/** A run shorter than this does not repay a game loop of each strategy's own. */
const LONG_RUN = 20_000;
const MAX_CHUNK_ROWS = 65_536;
/** Bounds the shots that a chunk holds when games are recorded. */
const MAX_RECORDED_CELLS = 100_000;

export function chunkGamesFor({ games }: Plan, strategies: number): number {
  const rows = games.record ? MAX_RECORDED_CELLS / (games.rules.width * games.rules.height) : MAX_CHUNK_ROWS;
  return Math.ceil(rows / strategies);
}

/** Plays a run on this machine. Each strategy has a lane, and the lanes take turns on the workers. */
export class LocalExecutor implements NavalExecutor {
  /** Those that play, and those that were left out. */
  readonly entrants: Entrant[] = [];
  readonly failed: FailedStrategy[] = [];

  private readonly workers: Workers;
  private readonly threaded: boolean;
  private readonly lanes: Lane[] = [];
  private guests: Promise<Guests> | undefined;

  /** `alwaysThreads` keeps even short runs off this thread. */
  constructor(
    private readonly plan: Plan,
    alwaysThreads = false,
  ) {
    this.workers = new Workers(plan.workers);
    this.threaded = alwaysThreads || worthThreads(plan.workers, plan.range.count, builtInCost(plan));
  }

  get slots(): number {
    return this.workers.count;
  }

  get chunkSeconds(): number {
    // With more bots than may be alive, each chunk restarts some, which only a long chunk repays.
    if (this.entrants.filter(isBot).length > this.plan.maxBots) return 4;
    return Math.min(1, CHUNK_SECONDS * this.lanes.length);
  }

  get chunkGames(): number {
    return chunkGamesFor(this.plan, this.lanes.length);
  }

  /** Readies every strategy. With `screen`, users' strategies must first show that they can win a game. */
  async start({ screen, keepGoing }: { screen: boolean; keepGoing?: boolean }): Promise<void> {
    const opening = this.plan.entrants.map((entrant) =>
      this.openLane(entrant, screen).catch((error) => {
        if (keepGoing && error instanceof InputError) return error;
        throw error;
      }),
    );
    for (const [at, lane] of (await Promise.all(opening)).entries()) {
      const entrant = this.plan.entrants[at];
      if (lane instanceof InputError) {
        this.failed.push({ name: entrant.label, cause: lane.message });
        this.plan.warn(lane.message);
      } else {
        this.entrants.push(entrant);
        this.lanes.push(lane);
      }
    }
    if (this.lanes.length === 0) throw new InputError("no strategy could play: see the causes above");
  }

  async play(range: Range): Promise<NavalChunk> {
    const strategies = await Promise.all(this.lanes.map((lane) => lane(range)));
    return { ...range, strategies, seconds: strategies.reduce((sum, { seconds }) => sum + seconds, 0) };
  }

  async close(): Promise<void> {
    await Promise.all([this.workers.close(), this.guests?.then((guests) => guests.close())]);
  }

  private async openLane(entrant: Entrant, screened: boolean): Promise<Lane> {
    const job = { ...this.plan.games, entrant, long: this.plan.range.count >= LONG_RUN };
    const { kind } = entrant.source;
    const guard = kind === "built-in" || kind === "function" ? undefined : await this.guard(job);
    const play: Lane = guard ? (range) => guard.play(range) : await this.trustedLane(job);
    const lane: Lane = (range) => this.workers.turn(() => play(range));
    if (!screened || kind === "built-in") return lane;
    return (await import("./lanes/screening.js")).screen(this.plan, entrant, lane, guard);
  }

  private async trustedLane(job: LaneJob): Promise<Lane> {
    const inline = job.entrant.source.kind === "function" || !this.threaded;
    // Prepared here in any case, so that a strategy that refuses the rules says so before the run.
    const player = await prepare({ ...job, long: job.long && inline });
    const task = { module: PLAYER_MODULE, job: { ...job, copied: true } };
    return (range) => (inline ? this.workers.inline(player, range) : this.workers.onThread(task, range));
  }

  private async guard(job: LaneJob): Promise<Guard> {
    this.guests ??= import("./lanes/guests.js").then(({ Guests }) => new Guests(this.plan, this.workers));
    return (await this.guests).guard(job);
  }
}

/** Rough microseconds for the built-ins to play one game each. */
function builtInCost({ entrants, games, attempts }: Plan): number {
  const scale = (games.rules.width * games.rules.height) / 100;
  const costs = entrants.map(({ source }) =>
    source.kind === "built-in" ? findBuiltIn(source.name)?.cost : undefined,
  );
  return costs.reduce(
    (sum: number, cost) => (cost === undefined ? sum : sum + cost * scale + attempts / 50),
    0,
  );
}
