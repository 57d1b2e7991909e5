import { formatSeconds } from "../../input/duration.js";
import type { Cell } from "../../naval/grid.js";
import type { Entrant } from "../entrant.js";
import { Fault, StartFault } from "../faults.js";
import type { Call, Request } from "../host.js";
import type { Job, Role } from "../job.js";
import type { Description, TimeLimits } from "../pool.js";
import { watch } from "../process/watchdog.js";
import type { Scores } from "../scores.js";
import type { Listener } from "./bot-log.js";
import { launchBot, ownFolderHint } from "./launch.js";
import { LineProcess } from "./line-process.js";
import { type Offer, readOffer } from "./offer.js";
import { Protocol1 } from "./protocol-1.js";
import { Protocol2Placer } from "./protocol-2-placer.js";
import { Protocol2Shooter } from "./protocol-2-shooter.js";

const FLUSH_HINT = "flush standard output after each answer (in Python, print(position, flush=True))";

/** For each bot, the games that it has finished in any of its processes, and their seconds. */
const PACES = new WeakMap<Entrant, { games: number; seconds: number }>();

/** A bot in any language. Its answer to the first `start` says which protocol it speaks. */
export class BotProcess extends LineProcess {
  private offer: Offer | undefined;
  private job: Job | undefined;
  private dialogue: Protocol1 | Protocol2Shooter | Protocol2Placer | undefined;

  constructor(
    private readonly entrant: Entrant,
    private readonly limits: TimeLimits,
    listener: Listener | undefined,
  ) {
    super(launchBot(entrant.source), listener);
  }

  call(job: Job, { method, argument }: Call): Promise<unknown> {
    const request = argument as Request;
    return this.watched(async () => {
      // A bot of protocol 1 answers with a real shot, so the first `start` is that of the game to be played.
      const opening = this.answers === 0 ? await this.greet(job, request?.first ?? 0) : undefined;
      const dialogue = this.dialogueFor(job);
      if (method === "start") return this.traits;
      if (dialogue instanceof Protocol2Placer) {
        return method === "place" ? dialogue.place(request) : dialogue.review(argument as Cell[]);
      }
      return this.paced(await dialogue.shoot(request, opening));
    }, request?.first);
  }

  async describe(job: Job): Promise<Description> {
    await this.watched(() => this.greet(job, 0), 0).catch((fault) => {
      throw fault instanceof Fault ? new StartFault(this.entrant.label, fault.message, fault.result) : fault;
    });
    return { roles: this.offer ? (Object.keys(this.offer.roles) as Role[]) : ["shooter"] };
  }

  private async greet(job: Job, game: number): Promise<string> {
    const answer = await new Protocol1(this, job).start(game);
    this.offer = readOffer(answer);
    return answer;
  }

  private dialogueFor(job: Job): NonNullable<typeof this.dialogue> {
    if (this.dialogue && job === this.job) return this.dialogue;
    const { offer } = this;
    const learns = offer ? offer.roles[job.role] : job.role === "shooter" ? false : undefined;
    if (learns === undefined) {
      const fix = `answer the first start with "protocol 2 games 1 ${job.role}", as bataille init python does`;
      // One of protocol 1 is left in the middle of a game.
      throw new StartFault(
        this.entrant.label,
        this.fail("illegal", `it offers no ${job.role}: ${fix}`).message,
      );
    }
    const Protocol2 = job.role === "shooter" ? Protocol2Shooter : Protocol2Placer;
    this.dialogue = offer ? new Protocol2(this, job, offer) : new Protocol1(this, job);
    this.job = job;
    this.traits = { learns, batches: offer !== undefined && offer.games > 1 };
    return this.dialogue;
  }

  private paced(scores: Scores): Scores {
    const { games, seconds } = PACES.get(this.entrant) ?? { games: 0, seconds: 0 };
    PACES.set(this.entrant, { games: games + scores.shots.length, seconds: seconds + scores.seconds });
    return scores;
  }

  /**
   * The time for one line. Each further game in it adds twice what a whole game has taken so far, or a move's
   * limit if that is less or unknown. So a slow bot has its time, and a fast one that hangs is soon caught.
   */
  private limitMs(): number {
    const { moveMs, startMs } = this.limits;
    if (this.answers === 0) return startMs;
    const games = this.dialogue && "openGames" in this.dialogue ? this.dialogue.openGames : 1;
    const pace = PACES.get(this.entrant);
    const perGameMs = pace ? Math.min(moveMs, (2000 * pace.seconds) / pace.games) : moveMs;
    return moveMs + Math.max(0, games - 1) * perGameMs;
  }

  /** Does some work under the time limits. A fault that ends the process gets the end of the bot's log. */
  private async watched<Value>(work: () => Promise<Value>, firstGame: number | undefined): Promise<Value> {
    const stopWatching = watch(
      () => ({ mark: this.answers, limitMs: this.limitMs() }),
      this.limits,
      () => this.fail("timeout", this.lateness()),
    );
    try {
      return await work();
    } catch (fault) {
      stopWatching();
      if (!(fault instanceof Fault)) throw fault;
      this.fail(fault.result, fault.message);
      await this.close();
      const detail = [fault.message, this.lastLog, ownFolderHint(this.entrant.source, this.lastLog)];
      const facts = {
        game: this.dialogue ? undefined : firstGame,
        ...fault.facts,
        silent: this.answers === 0,
      };
      throw new Fault(fault.result, detail.filter(Boolean).join("\n"), facts);
    } finally {
      stopWatching();
    }
  }

  private lateness(): string {
    const limit = formatSeconds(this.limitMs() / 1000);
    return this.answers === 0
      ? `no answer within ${limit} of starting: ${FLUSH_HINT}, or raise --start-timeout`
      : `no answer within ${limit}: ${FLUSH_HINT}, look for an endless loop, or raise --move-timeout`;
  }
}
