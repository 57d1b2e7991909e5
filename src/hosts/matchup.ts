import type { Range } from "../batch/range.js";
import type { Layout } from "../naval/board.js";
import type { Entrant } from "./entrant.js";
import { FaultHistory } from "./fault-history.js";
import { Fault, PlacerFault, StartFault } from "./faults.js";
import type { Traits } from "./host.js";
import { type Games, type Job, jobOf, type Role } from "./job.js";
import { type Lender, lenderFor } from "./lender.js";
import { PlacerGuard } from "./placer-guard.js";
import type { HostPool } from "./pool.js";
import { joinScores, type Scores, unplayedScores } from "./scores.js";
import { ShooterGuard } from "./shooter-guard.js";

export interface MatchupOptions {
  /** Whether built-ins play on worker threads, and not in this one. */
  readonly threaded: boolean;
  /** Whether the run is long enough to repay a copy of the game loop for this shooter alone. */
  readonly long?: boolean;
  /** Scores a game as `UNPLAYED` when the placer breaks. By default, that rejects with a `PlacerFault`. */
  readonly survivePlacer?: boolean;
  /** For a strategy that is in many matchups, and should be retired from all at once. */
  readonly histories?: Partial<Record<Role, FaultHistory>>;
}

/** A job, its faults so far, and where it runs. */
interface Side {
  readonly job: Job;
  readonly history: FaultHistory;
  readonly lender: Lender;
}

/** One shooter against one source of boards. Every range of Battleship games is played through this. */
export class Matchup {
  readonly shooter: Side;
  readonly placer: Side | undefined;

  constructor(
    private readonly pool: HostPool,
    private readonly games: Games,
    shooter: Entrant,
    private readonly options: MatchupOptions,
  ) {
    const { threaded, long, histories } = options;
    const sideOf = (job: Job): Side => ({
      job,
      history: histories?.[job.role] ?? new FaultHistory(job.entrant.label, pool.settings.warn),
      lender: lenderFor(job, pool, threaded),
    });
    // A placer may want to review the shots.
    const record = games.record ?? (games.placer && "shots");
    this.shooter = sideOf({ ...jobOf(games, shooter, "shooter"), long, record });
    this.placer = games.placer && sideOf(jobOf(games, games.placer, "placer"));
  }

  /** What each side has shown of itself. One in a process shows nothing before its first game. */
  get traits(): Partial<Record<Role, Traits>> {
    return { shooter: this.shooter.lender.traits, placer: this.placer?.lender.traits };
  }

  /**
   * Builds the placer, and a shooter that needs no process, so that one that refuses the rules says so before the
   * run. Rejects with a `PlacerFault`, or for the shooter a `StartFault`.
   */
  async start(): Promise<void> {
    if (this.placer) await this.startPlacer(this.placer);
    await this.shooter.lender.prepare();
  }

  /** Plays a range when a worker is free. Call `start` first. The range must begin at a match's first game. */
  play(range: Range): Promise<Scores> {
    return this.pool.workers.run(async (thread) => {
      const { shooter, placer } = this;
      const [shooterHost, placerHost] = [shooter.lender.lend(thread), placer?.lender.lend(thread)];
      try {
        const guard = new ShooterGuard(shooterHost, shooter.job, shooter.history);
        if (!placer || !placerHost) return await guard.shoot(range);
        return await this.playPlacer(range, guard, new PlacerGuard(placerHost, placer.history));
      } finally {
        await Promise.all([shooterHost.giveBack(), placerHost?.giveBack()]);
      }
    });
  }

  /** Frees what the threads hold for it. Its entrants' processes stay in the pool. */
  close(): void {
    this.shooter.lender.close();
    this.placer?.lender.close();
  }

  private async startPlacer({ lender, job, history }: Side): Promise<void> {
    try {
      await lender.prepare();
      if (lender.traits === undefined) {
        await this.pool.workers.run((thread) => {
          const host = lender.lend(thread);
          return host.start().finally(host.giveBack);
        });
      }
      history.addFinished(0);
    } catch (error) {
      if (error instanceof StartFault) throw new PlacerFault(job.entrant.label, error.result, error.detail);
      throw error instanceof Fault ? new PlacerFault(job.entrant.label, error.result, error.message) : error;
    }
  }

  private async playPlacer(range: Range, shooter: ShooterGuard, placer: PlacerGuard): Promise<Scores> {
    const learns = this.traits.placer?.learns ?? true;
    const began = performance.now();
    const layouts = learns || range.count === 1 ? undefined : await placer.placeAll(range);
    const parts = layouts ? [this.kept(await shooter.shoot({ ...range, layouts }), layouts)] : [];
    for (let game = range.first; !layouts && game < range.first + range.count; game++) {
      parts.push(await this.playGame(game, shooter, placer, learns));
    }
    const scores = joinScores(parts);
    return { ...scores, placingSeconds: (performance.now() - began) / 1000 - scores.seconds };
  }

  private async playGame(
    game: number,
    shooter: ShooterGuard,
    placer: PlacerGuard,
    learns: boolean,
  ): Promise<Scores> {
    const range = { first: game, count: 1 };
    const layout = await placer.place(game);
    if (layout instanceof Fault) {
      shooter.skip(game);
      return this.unplayed(range, layout);
    }
    const scores = await shooter.shoot({ ...range, layouts: [layout] });
    const fault = await placer.finish(game, learns ? scores.records[0].shots : undefined);
    if (!fault) return this.kept(scores, [layout]);
    const unplayed = this.unplayed(range, fault);
    if (scores.failures.length === 0) return unplayed;
    // The shooter forfeited too, so both are at fault.
    return { ...this.kept(scores, [layout]), failures: [...scores.failures, ...unplayed.failures] };
  }

  /** Keeps the records only if the run asked for them, and then with their layouts, which no seed gives again. */
  private kept(scores: Scores, layouts: readonly Layout[]): Scores {
    const records = this.games.record
      ? scores.records.map((record, at) => ({ ...record, layout: layouts[at] }))
      : [];
    return { ...scores, records };
  }

  private unplayed(range: Range, fault: Fault): Scores {
    if (this.options.survivePlacer) return unplayedScores(range, fault, this.games.record !== undefined);
    throw new PlacerFault((this.games.placer as Entrant).label, fault.result, fault.message, range.first);
  }
}
