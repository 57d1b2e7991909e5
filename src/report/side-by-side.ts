import { stripVTControlCharacters } from "node:util";
import type { Trace } from "../formats/trace.js";
import { inColumns, ReplayText } from "./replay-text.js";
import { oneLine, type Paint, SGR } from "./style.js";
import { widthOf } from "./width.js";

/** A game, and the words above its board. */
export interface TitledTrace {
  readonly title: string;
  readonly trace: Trace;
}

const GAP = "  ";

export const BOARD_LEGEND = "Numbers give the order of shots; [ ] is a ship.";

/** Draws games side by side, whole or shot by shot. Where `columns` are too few, one board goes under the other. */
export class SideBySide {
  /** The shots of the longest game. */
  readonly length: number;
  private readonly texts: readonly ReplayText[];

  constructor(
    private readonly games: readonly TitledTrace[],
    private readonly paint: Paint,
    private readonly columns = Number.POSITIVE_INFINITY,
  ) {
    this.texts = games.map(({ trace }) => new ReplayText(trace, paint));
    this.length = Math.max(0, ...games.map(({ trace }) => trace.shots.length));
  }

  /** The last boards, then each shot with its answers, the first game's on the left. */
  whole(): string {
    const answers = this.games.map((_, side) => {
      const all = Array.from({ length: this.length }, (_, at) => this.answer(side, at) ?? "");
      const width = Math.max(0, ...all.map((answer) => answer.length));
      return all.map((answer) => answer.padEnd(width));
    });
    const entries = Array.from({ length: this.length }, (_, at) => {
      const number = String(at + 1).padStart(String(this.length).length);
      return `${number} ${answers.map((all) => all[at]).join(" | ")}`;
    });
    return [this.boards(this.length, () => []), inColumns(entries)].filter(Boolean).join("\n\n");
  }

  /** The boards after shot `at` (from 0) of each game. */
  step(at: number): string {
    return this.boards(at + 1, (side) => {
      const answer = this.answer(side, at);
      return [answer === undefined ? "Its game is over." : `Shot ${at + 1}: ${answer}`];
    });
  }

  private answer(side: number, at: number): string | undefined {
    return at < this.games[side].trace.shots.length ? this.texts[side].answer(at) : undefined;
  }

  private boards(played: number, captionOf: (side: number) => string[]): string {
    const blocks = this.games.map(({ title }, side) => [
      this.paint(SGR.bold, oneLine(title)),
      ...captionOf(side),
      ...this.texts[side].board(played),
    ]);
    const shownWidth = (line: string): number => widthOf(stripVTControlCharacters(line));
    const widths = blocks.map((lines) => Math.max(...lines.map(shownWidth)));
    const tidy = (lines: string[]): string => lines.map((line) => line.trimEnd()).join("\n");
    if (blocks.length === 0 || widths.reduce((sum, width) => sum + GAP.length + width) > this.columns)
      return blocks.map(tidy).join("\n\n");
    const padded = (line: string, side: number): string => line + " ".repeat(widths[side] - shownWidth(line));
    return tidy(blocks[0].map((_, row) => blocks.map((lines, side) => padded(lines[row], side)).join(GAP)));
  }
}
