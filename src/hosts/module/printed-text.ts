import type { Entrant } from "../entrant.js";

const SHOWN_CHARACTERS = 100_000;

/** Passes what modules print to this process's standard error, up to a limit for each. */
export class PrintedText {
  private readonly shown = new WeakMap<Entrant, number>();

  show(entrant: Entrant, text: string): void {
    const before = this.shown.get(entrant) ?? 0;
    if (before > SHOWN_CHARACTERS) return;
    this.shown.set(entrant, before + text.length);
    process.stderr.write(text.slice(0, SHOWN_CHARACTERS));
    if (before + text.length > SHOWN_CHARACTERS)
      process.stderr.write(`\n(the rest of what ${entrant.label} prints is hidden)\n`);
  }
}
