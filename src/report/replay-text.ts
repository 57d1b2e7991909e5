import type { Trace } from "../formats/trace.js";
import { plural } from "../input/count.js";
import { Grid } from "../naval/grid.js";
import { makeColumn } from "../naval/position.js";
import { resolveRules } from "../naval/rules.js";
import { oneLine, type Paint, SGR } from "./style.js";
import { settingsText } from "./summary-table.js";

const LIST_WIDTH = 80;

export function endingText({ result, shots }: Trace): string {
  const count = plural(shots.length, "shot");
  return result === "won" ? `Won in ${count}.` : `Forfeited (${result}) after ${count}.`;
}

/** A list that reads down each column, in as many columns as fit. */
export function inColumns(entries: readonly string[]): string {
  const width = Math.max(0, ...entries.map((entry) => entry.length)) + 3;
  const height = Math.ceil(entries.length / Math.max(1, Math.floor(LIST_WIDTH / width)));
  const lines = Array.from({ length: height }, (_, row) =>
    entries.flatMap((entry, at) => (at % height === row ? entry.padEnd(width) : [])).join(""),
  );
  return lines.map((line) => line.trimEnd()).join("\n");
}

/** Draws one game in the terminal, whole or shot by shot. */
export class ReplayText {
  private readonly grid: Grid;
  private readonly ships: Set<string>;
  private readonly digits: number;

  constructor(
    private readonly trace: Trace,
    private readonly paint: Paint,
  ) {
    const { width, height } = resolveRules({ rules: trace.rules });
    this.grid = new Grid(width, height);
    this.ships = new Set(trace.layout.flat());
    this.digits = Math.max(2, String(trace.shots.length).length);
  }

  heading(): string {
    const { strategy, game, layout } = this.trace;
    const ships = layout.map((ship) => (ship.length > 1 ? `${ship[0]}-${ship.at(-1)}` : ship[0]));
    const title = oneLine(`${strategy}, game ${game}, ${settingsText(this.trace)}`);
    return `${this.paint(SGR.bold, title)}\nShips at ${ships.join(", ")}. Numbers give the order of shots; [ ] is a ship.`;
  }

  /** The last board, every shot with its answer, and the ending. */
  whole(): string {
    const { shots } = this.trace;
    const entries = shots.map((_, at) => `${String(at + 1).padStart(this.digits)} ${this.answer(at)}`);
    return [this.board(shots.length).join("\n"), inColumns(entries), endingText(this.trace)]
      .filter(Boolean)
      .join("\n\n");
  }

  /** The board after shot `at` (from 0), beside what the strategy believed before it. */
  step(at: number, withHeat: boolean): string {
    const board = this.board(at + 1);
    const weights = withHeat ? this.trace.heat?.[at] : undefined;
    const heat = weights && this.heat(weights, this.trace.shots[at]);
    const title = `Shot ${at + 1}: ${this.answer(at)}${heat ? ". On the right, its belief before the shot, from 0 to 9." : ""}`;
    return [title, ...board.map((line, row) => (heat ? `${line}    ${heat[row]}` : line).trimEnd())].join(
      "\n",
    );
  }

  /** A shot's position, and what the referee answered. */
  answer(at: number): string {
    const { shots, answers, ships } = this.trace;
    const ship = ships?.[at] ?? null;
    const widest = this.grid.position(this.grid.size - 1).length;
    return `${shots[at].padEnd(widest)} ${answers[at]}${ship === null ? "" : ` ship ${ship}`}`;
  }

  /** Lines of equal width: the board after so many shots. */
  board(played: number): string[] {
    const order = new Map(
      this.trace.shots
        .slice(0, played)
        .map((position, at) => [position, at + 1] as const)
        .reverse(),
    );
    return this.frame(this.digits + 2, (position) => {
      const shot = order.get(position);
      const isShip = this.ships.has(position);
      const number = String(shot ?? (isShip ? "" : "·")).padStart(this.digits);
      const colour = shot === undefined ? SGR.dim : isShip ? SGR.red : SGR.blue;
      return this.paint(shot === played ? `${colour};7` : colour, isShip ? `[${number}]` : ` ${number} `);
    });
  }

  private heat(weights: readonly number[], aimed: string): string[] {
    const peak = weights.reduce((most, weight) => Math.max(most, weight), 0);
    return this.frame(3, (position, cell) => {
      const level = weights[cell] > 0 ? Math.round((9 * weights[cell]) / peak) : undefined;
      const colour = level === undefined || level < 4 ? SGR.dim : level < 8 ? SGR.yellow : SGR.red;
      return this.paint(colour, position === aimed ? `(${level ?? "·"})` : ` ${level ?? "·"} `);
    });
  }

  /** Lines of equal width: the column letters, then each row under its number. */
  private frame(cellWidth: number, draw: (position: string, cell: number) => string): string[] {
    const { grid } = this;
    const gutter = String(grid.height).length;
    const rows = Array.from({ length: grid.height }, (_, row) =>
      grid.cells.slice(row * grid.width, (row + 1) * grid.width),
    );
    const letters = rows[0].map((column) => `${makeColumn(column)} `.padStart(cellWidth)).join("");
    const lines = rows.map(
      (cells, row) =>
        `${String(row + 1).padStart(gutter)} ${cells.map((cell) => draw(grid.position(cell), cell)).join("")}`,
    );
    return [`${" ".repeat(gutter)} ${letters}`, ...lines];
  }
}
