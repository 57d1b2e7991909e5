import { ColumnMemory } from "../base/memory.js";
import { unlessAborted } from "../base/work.js";
import type { Rules } from "../naval/rules.js";
import type { BotLog } from "./bot/lines.js";
import type { Entrant, Source } from "./entrant.js";
import { isBot, needsProcess } from "./entrant.js";
import type { Description, Job, Printer, TimeLimits } from "./host.js";
import { SHOWN_CHARACTERS } from "./host.js";
import { describeInline } from "./inline.js";
import type { StrategyProcess } from "./process.js";
import type { Failure } from "./scores.js";
import { Thread, Workers } from "./threads.js";

/** How this machine runs players. */
export interface HostSettings {
  readonly workers: number;
  /** The most processes alive at once. It must be enough for those that all the workers hold together. */
  readonly maxBots: number;
  readonly limits: TimeLimits;
  readonly botLog: string | undefined;
  /** Drops what players print, for games that the user has already seen played. */
  readonly quiet?: boolean;
  readonly warn: (message: string) => void;
  /** Takes what shooters print in one game, in place of standard error. */
  readonly follower?: Follower;
  /** Opens players to a debugger: a bot is given the terminal, and a module runs in this process. */
  readonly debug?: boolean;
}

export interface Follower {
  readonly game: number;
  /** For one new process. `shots` is how many it had fired. */
  listenTo(entrant: Entrant): (text: string, shots: number) => void;
}

/** What a player's last games took. */
interface Cost {
  readonly entrant: Entrant;
  readonly rules: Rules;
  readonly secondsPerGame: number;
  /** For a bot that plays many games at once: the time of a game played alone. */
  readonly secondsAlone?: number;
}

/**
 * Owns every thread and process of a command. Processes are kept from chunk to chunk, up to a cap. The methods that
 * lend them are left out of the published types, which would otherwise need Node's.
 */
export class Pool {
  readonly threads: readonly Thread[];
  /** Each piece of work names the modules and bots that it needs. */
  readonly workers: Workers<Entrant>;
  /** By source, since a strategy with other parameters is the best guess at a new one's cost. */
  readonly costs = new WeakMap<Source, Cost>();
  readonly memory = new ColumnMemory();
  private readonly live = new Map<StrategyProcess, Entrant>();
  private idle: StrategyProcess[] = [];
  private readonly printed = new WeakMap<Entrant, number>();
  /** By source, since other parameters are likely to show the same bug. */
  private readonly firstCrashes = new WeakMap<Source, string>();
  private log: BotLog | undefined;
  private closed = false;

  constructor(readonly settings: HostSettings) {
    this.threads = Array.from({ length: settings.workers }, () => new Thread());
    this.workers = new Workers(this.threads, (waiting) => this.choose(waiting));
  }

  /** Does some work with a new pool, and ends all that it started. An abort does not wait for the work. */
  static async use<Value>(
    settings: HostSettings,
    signal: AbortSignal | undefined,
    work: (pool: Pool) => Promise<Value>,
  ): Promise<Value> {
    const pool = new Pool(settings);
    try {
      signal?.throwIfAborted();
      return await unlessAborted(work(pool), signal);
    } finally {
      await pool.close();
    }
  }

  /** Asks a player what it offers, in a process that is then ended. Rejects with a `StartFault`. */
  async describe(job: Job): Promise<Description> {
    if (!needsProcess(job.entrant)) return describeInline(job);
    return this.workers.run(async () => {
      const child = await this.launch(job.entrant);
      return child.describe(job).finally(() => this.end(child));
    }, [job.entrant]);
  }

  /** A process for a piece of work that is running. A `fresh` one has played nothing. @internal */
  async borrow(entrant: Entrant, fresh: boolean): Promise<StrategyProcess> {
    const at = this.idle.findLastIndex((child) => this.live.get(child) === entrant);
    if (at >= 0 && !fresh) return this.idle.splice(at, 1)[0];
    const alive = [...this.live.values()].filter((one) => one === entrant).length;
    if (at >= 0 && alive >= this.settings.workers) await this.end(this.idle[at]);
    return this.launch(entrant);
  }

  /** @internal */
  giveBack(child: StrategyProcess): void {
    if (this.live.has(child)) this.idle.push(child);
  }

  /** @internal */
  async end(child: StrategyProcess): Promise<void> {
    this.idle = this.idle.filter((one) => one !== child);
    await child.close();
    this.live.delete(child);
  }

  /** Ends the processes of players that will play no more. */
  async dismiss(entrants: readonly Entrant[]): Promise<void> {
    const leaving = this.idle.filter((child) => entrants.includes(this.live.get(child) as Entrant));
    await Promise.all(leaving.map((child) => this.end(child)));
  }

  /** Shows a bot's first crash at once. Its forfeit is told in the order of the games, which may be minutes later. */
  showCrash({ source, label }: Entrant, detail: string): void {
    if (this.firstCrashes.has(source) || !detail.includes("\n")) return;
    this.firstCrashes.set(source, detail);
    this.settings.warn(`${label} crashed: ${detail}`);
  }

  /** Cuts the log of a failure down to its last line, if `showCrash` has shown it. */
  abridged({ source }: Entrant, failure: Failure): Failure {
    if (failure.detail !== this.firstCrashes.get(source)) return failure;
    const lines = failure.detail.split("\n");
    return { ...failure, detail: `${lines[0]}: ${lines.at(-1)}` };
  }

  async close(): Promise<void> {
    this.closed = true;
    this.workers.close();
    await Promise.all([
      ...this.threads.map((thread) => thread.stop()),
      ...[...this.live.keys()].map((child) => this.end(child)),
    ]);
    this.log?.close();
  }

  private async launch(entrant: Entrant): Promise<StrategyProcess> {
    const { maxBots, limits, botLog, warn, debug, quiet } = this.settings;
    // Loaded late, since a run of built-ins needs none of it.
    const [{ BotProcess }, { BotLog }, { ModuleProcess }] = await Promise.all([
      import("./bot/process.js"),
      import("./bot/lines.js"),
      import("./module/process.js"),
    ]);
    while (this.live.size >= maxBots && this.idle.length > 0) await this.end(this.lastNeeded());
    if (this.closed) throw new Error("the run is over");
    if (botLog !== undefined) this.log ??= new BotLog(botLog, warn);
    const printer = this.printerFor(entrant);
    const breakpoints = !debug ? "refuse" : quiet ? "skip" : "stop";
    const child = isBot(entrant)
      ? new BotProcess(entrant, limits, printer, this.log?.listenTo(entrant), breakpoints)
      : new ModuleProcess(limits, printer);
    this.live.set(child, entrant);
    return child;
  }

  /** First come, first served, until the cap is reached. Then the work that starts the fewest processes goes first. */
  private choose(waiting: readonly (readonly Entrant[])[]): number {
    if (waiting[0].length === 0 || this.live.size + waiting[0].length <= this.settings.maxBots) return 0;
    const ready = new Set(this.idle.map((child) => this.live.get(child)));
    const playing = new Set(this.workers.held());
    // A second process for one that is playing would serve only this piece of work.
    const starts = (entrant: Entrant): number => (playing.has(entrant) ? 3 : ready.has(entrant) ? 0 : 2);
    const costs = waiting.map((needs) => needs.reduce((sum, entrant) => sum + starts(entrant), 0));
    return costs.indexOf(costs.reduce((least, cost) => Math.min(least, cost)));
  }

  /** Among those that nothing waits for, the one that has just played: players take turns, so it is needed last. */
  private lastNeeded(): StrategyProcess {
    const coming = [...this.workers.held(), ...this.workers.awaited()];
    const uses = this.idle.map((child) => coming.indexOf(this.live.get(child) as Entrant));
    return this.idle[uses.lastIndexOf(uses.includes(-1) ? -1 : Math.max(...uses))];
  }

  /** Passes what a player prints to standard error, or to the follower, up to a limit for each. */
  private printerFor(entrant: Entrant): Printer {
    const { follower, quiet } = this.settings;
    const follow = follower?.listenTo(entrant);
    return {
      followed: follower?.game,
      print: (text, shots) => {
        const before = this.printed.get(entrant) ?? 0;
        if (quiet || before > SHOWN_CHARACTERS) return;
        this.printed.set(entrant, before + text.length);
        const isLast = before + text.length > SHOWN_CHARACTERS;
        const shown = isLast
          ? `${text.slice(0, SHOWN_CHARACTERS - before)}\n(the rest of what ${entrant.label} prints is hidden)\n`
          : text;
        if (follow && shots !== undefined) follow(shown, shots);
        else process.stderr.write(shown);
      },
    };
  }
}

/** The settings for games whose warnings, printing and log the user has already had. */
export function silenced<Settings extends HostSettings>(settings: Settings): Settings {
  return { ...settings, botLog: undefined, follower: undefined, quiet: true, warn: () => {} };
}
