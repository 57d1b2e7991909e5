import { plural } from "../input/count.js";
import { quote } from "../input/errors.js";
import type { Board, Layout } from "./board.js";
import { isCell } from "./checked-cell.js";
import type { Cell } from "./grid.js";
import { makePlace } from "./place.js";

const MOST_SHOWN = 12;

/** A layout that the rules forbid. The message says why. */
export class IllegalLayout extends Error {}

/** Lays what a placer gave on a board, and returns it with each ship's cells in order. Throws an `IllegalLayout`. */
export function checkLayout(board: Board, given: unknown): Layout {
  const { fleet } = board.rules;
  if (!Array.isArray(given) || given.length !== fleet.length) {
    throw new IllegalLayout(
      `give a list of ${fleet.length} ships, each a list of its cells, for the fleet ${fleet}`,
    );
  }
  board.clear();
  return fleet.map((_, ship) => layShip(board, ship, given[ship]));
}

function layShip(board: Board, ship: number, given: unknown): Cell[] {
  const { grid, rules } = board;
  const length = rules.fleet[ship];
  const refuse = (cause: string): never => {
    throw new IllegalLayout(
      `the ${ordinal(ship + 1)} ship (${plural(length, "cell")}), given as ${show(given)}, ${cause}`,
    );
  };
  const cells = isList(given) ? Array.from(given as Cell[]) : [];
  if (cells.length !== length) refuse(`must be a list of ${plural(length, "cell")}`);
  if (!cells.every((cell) => isCell(grid, cell))) {
    refuse(`is off the board: use cell numbers from 0 to ${grid.size - 1}`);
  }
  const [start] = cells.sort((a, b) => a - b);
  const vertical = cells[1] === start + grid.width;
  const straight = cells.every((cell, at) => cell === start + at * (vertical ? grid.width : 1));
  const where = (): string => cells.map((cell) => grid.position(cell)).join(" ");
  if (!straight) refuse(`is not one straight line: ${where()}`);
  if (grid.room(start, vertical) < length)
    refuse(`is not one straight line: ${where()} runs past the right edge`);
  if (board.tryPlace(ship, length, makePlace(start, vertical))) return cells;
  const overlaps = cells.some((cell) => board.shipAt(cell) >= 0);
  return refuse(
    `${overlaps ? "overlaps another" : `touches another, with touching ${rules.touching}`}: ${where()}`,
  );
}

function isList(given: unknown): given is ArrayLike<unknown> {
  return Array.isArray(given) || ArrayBuffer.isView(given);
}

/** What a placer gave for a ship, or for one of its cells. */
function show(given: unknown, nested = false): string {
  if (!isList(given)) return typeof given === "string" ? quote(given) : String(given);
  if (nested) return "a list";
  const shown = Array.from(given)
    .slice(0, MOST_SHOWN)
    .map((cell) => show(cell, true));
  return `[${shown.join(", ")}${given.length > MOST_SHOWN ? ", ..." : ""}]`;
}

function ordinal(number: number): string {
  const isTeen = number > 10 && number < 20;
  return `${number}${(!isTeen && ["", "st", "nd", "rd"][number % 10]) || "th"}`;
}
