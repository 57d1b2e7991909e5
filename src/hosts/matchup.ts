import { type MemoryLoan, withColumnsIn } from "../base/memory.js";
import type { Range } from "../base/range.js";
import { CONCEDED } from "../naval/referee.js";
import type { Entrant, Role } from "./entrant.js";
import { isBot, isBuiltIn, needsProcess } from "./entrant.js";
import type { Side } from "./guard.js";
import { FaultHistory, playRange } from "./guard.js";
import type { Description, Host, Job, Series, Traits } from "./host.js";
import { entrantsOf, Fault, jobOf, PlacerFault, remoteHost, StartFault } from "./host.js";
import { inlineHost, KernelShooter } from "./inline.js";
import { debuggedHost } from "./module/host.js";
import type { Pool } from "./pool.js";
import type { StrategyProcess } from "./process.js";
import type { Scores } from "./scores.js";
import { GAME_BYTES, secondsOf, unplayedScores, withCounts } from "./scores.js";
import type { Handler, Task, Workers } from "./threads.js";
import { bundled, type Thread } from "./threads.js";

export interface MatchupOptions {
  /** Whether built-ins play on worker threads, and not in this one. */
  readonly threaded?: boolean;
  /** Whether the run is long enough to repay a copy of the game loop for this shooter alone. */
  readonly long?: boolean;
  /** Whether these are a player's trial games. */
  readonly trial?: boolean;
  /** Whether its players have shown that they can start. Failing to start again then only loses a game. */
  readonly tried?: boolean;
  /** Whether the caller tells of each fault itself, and soon. Otherwise a bot's first crash is shown at once. */
  readonly tellsFaults?: boolean;
}

interface PlayOptions {
  /** In place of the pool's, for a series on the kernel. The main thread may be one of them. */
  readonly kernelWorkers?: Workers<Entrant>;
  /** Asked once a worker is free. If so, the games are conceded. */
  readonly isNeedless?: () => boolean;
  readonly memory?: MemoryLoan;
}

/** A worker's hold on a matchup's hosts. */
interface Sitting {
  /** The range begins a match. */
  play(range: Range): Promise<Scores>;
  /** The placer, if there is one, for a caller that has a host of its own for the shooter. */
  placing(): Promise<(Side & Traits) | undefined>;
  /** What a player in a process has shown of itself so far. */
  describe(role: Role): Description | undefined;
}

/** A process was ended by a signal, which the machine may have sent. */
class Signalled extends Error {}

/** A job's manager signals each of its processes in turn. By this time after a death, this one has had its own. */
const SIGNAL_GRACE_MS = 100;

/** A series as it is played: it finds a host for each player, and keeps them from range to range. */
export class Matchup {
  readonly histories: Record<Role, FaultHistory>;
  /** Known once a player has started. */
  readonly traits: Partial<Record<Role, Traits>> = {};
  private readonly jobs: { plain: Job; reviewed: Job; placer?: Job };
  private readonly spare = new Map<Job, Host[]>();
  private readonly tasks = new Map<Job, Task<Job>>();
  /** With no user's code in it, a thread plays whole ranges. Driven from here, each game would cost three messages. */
  private readonly whole: Task<ThreadSeries> | undefined;
  private kernel: KernelShooter | undefined;

  constructor(
    private readonly pool: Pool,
    readonly series: Series,
    private readonly options: MatchupOptions = {},
  ) {
    const { shooter, games } = series;
    const { long, trial, tried, threaded } = options;
    const plain = { ...jobOf(games, shooter, "shooter"), long, trial };
    const placer = games.placer && { ...jobOf(games, games.placer, "placer"), trial };
    const { warn } = pool.settings;
    this.jobs = { plain, reviewed: plain.record ? plain : { ...plain, record: "shots" }, placer };
    this.histories = {
      shooter: new FaultHistory(shooter.label, warn, tried),
      placer: new FaultHistory(`the placer ${games.placer?.label}`, warn, tried),
    };
    const isOurs = threaded && entrantsOf(series).every(isBuiltIn);
    this.whole = isOurs ? { module: bundled("series"), job: { series, long } } : undefined;
  }

  /** Plays a range when a worker is free. Rejects with a `StartFault` or a `PlacerFault`. */
  async play(range: Range, { kernelWorkers, isNeedless, memory }: PlayOptions = {}): Promise<Scores> {
    const conceded = (): Scores | false =>
      !!isNeedless?.() && unplayedScores(range.count, CONCEDED, this.jobs.plain.record);
    const workers = kernelWorkers ?? (this.whole && this.pool.workers);
    const scores = await (workers
      ? workers.run((thread) => conceded() || this.playWhole(range, thread, memory))
      : this.sit(async ({ play }) => conceded() || play(range)));
    this.noteCost(scores);
    return scores;
  }

  noteCost(scores: Scores): void {
    const { costs } = this.pool;
    const { shooter: entrant, games } = this.series;
    const count = scores.shots.length;
    const secondsPerGame = secondsOf(scores) / count;
    const alone = count === 1 ? secondsPerGame : (costs.get(entrant.source)?.secondsAlone ?? 0);
    const secondsAlone = this.traits.shooter?.batches ? alone : undefined;
    if (secondsPerGame > 0)
      costs.set(entrant.source, { entrant, rules: games.rules, secondsPerGame, secondsAlone });
  }

  /**
   * Does some work with one worker and one host for each player. What the machine does is not a player's fault, so
   * if a signal ends a process the work is done again, and only a second death counts.
   */
  async sit<Value>(work: (sitting: Sitting) => Promise<Value>, fresh?: Role): Promise<Value> {
    const needs = entrantsOf(this.series).filter(needsProcess);
    const loans: Loan[] = [];
    const attempt = async (thread: Thread | undefined, again: boolean): Promise<Value> => {
      const lent = new Map<Job, Loan>();
      const loanFor = (job: Job): Loan => {
        if (!lent.has(job)) lent.set(job, this.lend(job, thread, job.role === fresh, again));
        return lent.get(job) as Loan;
      };
      try {
        return await work({
          play: (range) => this.playOn(range, (job) => loanFor(job).host),
          placing: () => this.placingOn((job) => loanFor(job).host),
          describe: (role) => [...lent].find(([job]) => job.role === role)?.[1].description,
        });
      } catch (error) {
        if (!(error instanceof Signalled)) throw error;
      } finally {
        loans.push(...lent.values());
        await Promise.all([...lent.values()].map((loan) => loan.giveBack()));
      }
      return attempt(thread, true);
    };
    try {
      return await this.pool.workers.run((thread) => attempt(thread, false), needs);
    } finally {
      if (loans.some(({ died }) => died)) await new Promise((resume) => setTimeout(resume, SIGNAL_GRACE_MS));
    }
  }

  /** Frees what the threads hold for it. Its players' processes stay in the pool. */
  close(): void {
    for (const task of [...this.tasks.values(), ...(this.whole ? [this.whole] : [])])
      for (const thread of this.pool.threads) thread.forget(task);
  }

  /** The main thread plays only on the kernel. */
  private playWhole(range: Range, thread: Thread | undefined, memory?: MemoryLoan): Scores | Promise<Scores> {
    const columns = memory?.borrow(range.count * GAME_BYTES);
    if (thread && this.whole) return thread.run<Scores>(this.whole, range, columns);
    this.kernel ??= new KernelShooter(this.jobs.plain);
    const { kernel } = this;
    return withCounts(withColumnsIn(columns, () => kernel.shoot(range)));
  }

  private async playOn(range: Range, hostOf: (job: Job) => Host): Promise<Scores> {
    const placing = await this.placingOn(hostOf);
    const job = placing?.learns ? this.jobs.reviewed : this.jobs.plain;
    return playRange(range, { job, host: hostOf(job), history: this.histories.shooter }, placing);
  }

  private async placingOn(hostOf: (job: Job) => Host): Promise<(Side & Traits) | undefined> {
    const { placer: job } = this.jobs;
    if (!job) return undefined;
    const side = { job, host: hostOf(job), history: this.histories.placer };
    this.traits.placer ??= await startPlacer(side);
    return { ...side, learns: this.traits.placer?.learns ?? true };
  }

  private lend(job: Job, thread: Thread | undefined, fresh: boolean, again: boolean): Loan {
    const isDebugged = this.pool.settings.debug && needsProcess(job.entrant) && !isBot(job.entrant);
    if (needsProcess(job.entrant) && !isDebugged) return this.lendProcess(job, fresh, again);
    if (thread && this.options.threaded && isBuiltIn(job.entrant)) {
      const task = this.tasks.get(job) ?? { module: bundled("host"), job };
      this.tasks.set(job, task);
      return { host: remoteHost((call) => thread.run(task, call)), giveBack: async () => {} };
    }
    const spare = this.spare.get(job) ?? [];
    this.spare.set(job, spare);
    const host = (!fresh && spare.pop()) || (isDebugged ? debuggedHost : inlineHost)(job);
    const giveBack = async (): Promise<void> => {
      spare.push(host);
      this.traits[job.role] ??= await host.start().catch(() => undefined);
    };
    return { host, giveBack };
  }

  private lendProcess(job: Job, fresh: boolean, again: boolean): Loan {
    const { pool } = this;
    let child: StrategyProcess | undefined;
    const loan: Loan = {
      host: remoteHost(async (call) => {
        // After a fault, games go on in a new process, since an idle one may be close to the same fault. One that
        // died between calls is called all the same, so that it is charged a game however soon that is noticed.
        const asked = child ?? (await pool.borrow(job.entrant, fresh || again || Boolean(loan.ended)));
        child = asked;
        try {
          return await asked.call(job, call);
        } catch (error) {
          if (asked.fault === undefined) throw error;
          child = undefined;
          loan.ended = true;
          loan.died ||= asked.fault.result === "crash";
          await pool.end(asked);
          if (asked.signalled && !again) throw new Signalled();
          if (error instanceof Fault && error.result === "crash" && !this.options.tellsFaults)
            pool.showCrash(job.entrant, error.message);
          throw error;
        } finally {
          loan.description ??= asked.description;
          this.traits[job.role] = asked.traits ?? this.traits[job.role];
        }
      }),
      giveBack: async () => child && pool.giveBack(child),
    };
    return loan;
  }
}

/** A host, for as long as one worker holds it. */
interface Loan {
  readonly host: Host;
  giveBack(): Promise<void>;
  description?: Description;
  /** Whether a fault has ended one of its processes, and whether one ended by itself. */
  ended?: boolean;
  died?: boolean;
}

/** Gives nothing for one that has started before, and now cannot: each of its games will show that fault. */
async function startPlacer({ host, job, history }: Side): Promise<Traits | undefined> {
  try {
    const traits = await host.start();
    history.started = true;
    return traits;
  } catch (error) {
    if (!(error instanceof StartFault || error instanceof Fault)) throw error;
    if (history.started) return undefined;
    throw new PlacerFault(
      job.entrant.label,
      error.result,
      error instanceof Fault ? error.message : error.detail,
    );
  }
}

interface ThreadSeries {
  readonly series: Series;
  readonly long: boolean | undefined;
}

/** How a worker thread takes a series of built-ins. */
export async function prepare({ series, long }: ThreadSeries): Promise<Handler<Range, Promise<Scores>>> {
  const { shooter, games } = series;
  const sideOf = (job: Job): Side => ({
    job,
    host: inlineHost(job),
    history: new FaultHistory(job.entrant.label, () => {}),
  });
  const side = games.placer && sideOf(jobOf(games, games.placer, "placer"));
  const placing = side && { ...side, ...((await startPlacer(side)) as Traits) };
  const job = jobOf(games, shooter, "shooter");
  const shooting = sideOf({ ...job, long, record: job.record ?? (placing?.learns ? "shots" : undefined) });
  return async (range) => withCounts(await playRange(range, shooting, placing));
}
