import { BotLog } from "../bot/bot-log.js";
import { BotProcess } from "../bot/bot-process.js";
import type { Entrant } from "../entrant.js";
import type { Job } from "../job.js";
import { isBot } from "../kinds.js";
import { ModuleProcess } from "../module/module-process.js";
import { PrintedText } from "../module/printed-text.js";
import type { Description, HostSettings } from "../pool.js";
import type { StrategyProcess } from "./strategy-process.js";

/** Keeps the processes of modules and bots between chunks, with a cap on how many are alive. */
export class ProcessPool {
  private readonly live = new Map<StrategyProcess, Entrant>();
  private idle: StrategyProcess[] = [];
  private readonly log: BotLog | undefined;
  private readonly printed = new PrintedText();
  private closed = false;

  constructor(private readonly settings: HostSettings) {
    this.log = settings.botLog === undefined ? undefined : new BotLog(settings.botLog, settings.warn);
  }

  async borrow(entrant: Entrant): Promise<StrategyProcess> {
    const at = this.idle.findLastIndex((child) => this.live.get(child) === entrant);
    return at >= 0 ? this.idle.splice(at, 1)[0] : this.launch(entrant);
  }

  async replace(broken: StrategyProcess, entrant: Entrant): Promise<StrategyProcess> {
    await this.dismiss(broken);
    return this.launch(entrant);
  }

  async giveBack(child: StrategyProcess, broken: boolean): Promise<void> {
    if (broken) await this.dismiss(child);
    else this.idle.push(child);
  }

  async describe(job: Job): Promise<Description> {
    const child = await this.launch(job.entrant);
    return child.describe(job).finally(() => this.dismiss(child));
  }

  async dismissAll(chosen: (entrant: Entrant) => boolean): Promise<void> {
    const leaving = [...this.live].flatMap(([child, entrant]) => (chosen(entrant) ? [child] : []));
    this.idle = this.idle.filter((child) => !leaving.includes(child));
    await Promise.all(leaving.map((child) => this.dismiss(child)));
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.dismissAll(() => true);
    this.log?.close();
  }

  private async launch(entrant: Entrant): Promise<StrategyProcess> {
    const { maxBots, limits, quiet } = this.settings;
    while (this.live.size >= maxBots && this.idle.length > 0) await this.dismiss(this.takeLastNeeded());
    if (this.closed) throw new Error("the run is over");
    const child = isBot(entrant)
      ? new BotProcess(entrant, limits, this.log?.listenTo(entrant))
      : new ModuleProcess(limits, (text) => quiet || this.printed.show(entrant, text));
    this.live.set(child, entrant);
    return child;
  }

  /** By default entrants play in rotation, so the one that has just played will be needed last. */
  private takeLastNeeded(): StrategyProcess {
    const uses = this.idle.map((child) => this.settings.nextUse?.(this.live.get(child) as Entrant) ?? 0);
    return this.idle.splice(uses.lastIndexOf(Math.max(...uses)), 1)[0];
  }

  private async dismiss(child: StrategyProcess): Promise<void> {
    await child.close();
    this.live.delete(child);
  }
}
