import { closeSync, openSync, writeSync } from "node:fs";
import type { Entrant } from "../entrant.js";

/** Hears each line: `>` to the bot, `<` from it, `!` from its standard error. Protocol 2 adds the game. */
export type Listener = (direction: ">" | "<" | "!", text: string, game?: number) => void;

/** The file of `--bot-log`. Each line starts with a bot's label and the number of its process. */
export class BotLog {
  private descriptor: number | undefined;
  private processes = 0;

  constructor(
    private readonly path: string,
    private readonly warn: (message: string) => void,
  ) {
    this.descriptor = openSync(path, "w");
  }

  /** For one new process. */
  listenTo({ label }: Entrant): Listener {
    const speaker = `${label}#${++this.processes}`;
    return (direction, text, game) => {
      const prefix = `${speaker} ${game === undefined ? "" : `game ${game} `}${direction} `;
      this.write(`${text.replace(/^/gm, () => prefix)}\n`);
    };
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private write(lines: string): void {
    if (this.descriptor === undefined) return;
    try {
      writeSync(this.descriptor, lines);
    } catch {
      this.warn(`cannot write ${this.path} any more, so the log stops here: check the free space`);
      this.close();
    }
  }
}
