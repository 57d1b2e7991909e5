import type { Board, Layout } from "./board.js";
import type { Cell } from "./grid.js";
import { makePlace } from "./place.js";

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
    throw new IllegalLayout(`ship ${ship + 1} of the fleet ${rules.fleet} ${cause}`);
  };
  const cells = Array.isArray(given) || ArrayBuffer.isView(given) ? Array.from(given as Cell[]) : [];
  if (cells.length !== length) refuse(`must be a list of ${length} cells`);
  if (!cells.every((cell) => Number.isInteger(cell) && cell >= 0 && cell < grid.size)) {
    refuse(`is off the board: use cell numbers from 0 to ${grid.size - 1}`);
  }
  const [start] = cells.sort((a, b) => a - b);
  const vertical = cells[1] === start + grid.width;
  const straight = cells.every((cell, at) => cell === start + at * (vertical ? grid.width : 1));
  const where = (): string => cells.map((cell) => grid.position(cell)).join(" ");
  if (!straight || grid.room(start, vertical) < length) refuse(`is not one straight line: ${where()}`);
  if (board.tryPlace(ship, length, makePlace(start, vertical))) return cells;
  const overlaps = cells.some((cell) => board.shipAt(cell) >= 0);
  return refuse(
    `${overlaps ? "overlaps another" : `touches another, with touching ${rules.touching}`}: ${where()}`,
  );
}
