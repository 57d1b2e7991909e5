import { BotProcess, type Launch, type Listener } from "./bot-process.js";
import type { Entrant } from "./entrant.js";

/** Hears a whole run's dialogue. `speaker` is a bot's label and the number of its process. */
export type DialogueListener = (speaker: string, ...line: Parameters<Listener>) => void;

/** Keeps bots' processes between chunks, with a cap on how many are alive. */
export class BotPool {
  private readonly live = new Map<BotProcess, Entrant>();
  private readonly idle: BotProcess[] = [];
  private launches = 0;
  private closed = false;

  /** `cap` must be at least the number of bots that play at once. */
  constructor(
    private readonly cap: number,
    private readonly listener?: DialogueListener,
  ) {}

  async borrow(entrant: Entrant): Promise<BotProcess> {
    const at = this.idle.findLastIndex((bot) => this.live.get(bot) === entrant);
    if (at >= 0) return this.idle.splice(at, 1)[0];
    // Bots take turns, so the one that has just played will be needed last.
    while (this.live.size >= this.cap && this.idle.length > 0)
      await this.dismiss(this.idle.pop() as BotProcess);
    if (this.closed) throw new Error("the run is over");
    const speaker = `${entrant.label}#${++this.launches}`;
    const { listener } = this;
    const bot = new BotProcess(launchOf(entrant), listener && ((...line) => listener(speaker, ...line)));
    this.live.set(bot, entrant);
    return bot;
  }

  async giveBack(bot: BotProcess): Promise<void> {
    if (bot.fault) await this.dismiss(bot);
    else this.idle.push(bot);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.live.keys()].map((bot) => this.dismiss(bot)));
  }

  private async dismiss(bot: BotProcess): Promise<void> {
    await bot.close();
    this.live.delete(bot);
  }
}

function launchOf({ source }: Entrant): Launch {
  if (source.kind === "exec") return { program: source.command };
  const python = process.env.PYTHON || (process.platform === "win32" ? "python" : "python3");
  return { program: python, args: [(source as { path: string }).path] };
}
