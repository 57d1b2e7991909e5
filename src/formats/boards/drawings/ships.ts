import type { Layout } from "../../../naval/board.js";
import type { Cell, Grid } from "../../../naval/grid.js";
import { WATER } from "../cells.js";
import type { Ship } from "../collector.js";
import { BoardProblem } from "../problem.js";
import type { Drawing } from "./drawing.js";
import { marksOf, waterHint } from "./marks.js";

/** Real boards take dozens of steps. */
const MAX_STEPS = 20_000;
const OWN_MARKS = "give each ship its own mark";

type Refuse = (cell: Cell, message: string) => never;

/**
 * A ship is a straight piece of one mark. Ships may share a mark if it is the only one, or if every mark is
 * its ship's length. The fleet, if known, only settles doubts.
 */
export function shipsOf(drawing: Drawing, grid: Grid, fleet?: readonly number[], water?: string): Ship[] {
  const lineOf = (cell: Cell): number => drawing[grid.row(cell)].line;
  const refuse: Refuse = (cell, message) => {
    throw new BoardProblem(lineOf(cell), message);
  };
  const marks = marksOf(drawing, grid, water);
  const cells = grid.cells.filter((cell) => marks[cell] !== WATER);
  if (cells.length === 0) refuse(0, "the board has no ship: draw some, or remove it");
  const capitals = marks.map((mark) => mark.toUpperCase());
  const areAlike = cells.every((cell) => capitals[cell] === capitals[cells[0]]);
  const pieces = piecesOf(cells, areAlike ? capitals : marks, grid);
  if (!areAlike) checkMarks(pieces, marks, grid, refuse);
  // `C` and `c` may be a carrier and a cruiser. End to end, they may as well be a slip of the shift key.
  for (const piece of areAlike || fleet ? [] : piecesOf(cells, capitals, grid)) {
    const small = piece.find((cell) => marks[cell] !== capitals[cell]) ?? piece[0];
    if (strayCell(piece, grid) !== undefined || piece.every((cell) => marks[cell] === marks[small])) continue;
    refuse(
      small,
      `${capitals[small]} and ${marks[small]} may be one ship or two: use one case, or state the --fleet`,
    );
  }
  const ships = areAlike ? cutApart(pieces, fleet, grid, refuse) : pieces;
  return ships.map((own) => ({ line: lineOf(own[0]), name: marks[own[0]], cells: own }));
}

/** Cells of one mark that touch by their sides. Pieces and their cells are in reading order. */
function piecesOf(cells: readonly Cell[], marks: readonly string[], grid: Grid): Layout {
  const left = new Set(cells);
  return cells.flatMap((start) => {
    if (!left.delete(start)) return [];
    const piece = [start];
    for (const cell of piece) {
      for (const next of grid.neighbours(cell))
        if (marks[next] === marks[start] && left.delete(next)) piece.push(next);
    }
    return [piece.sort((a, b) => a - b)];
  });
}

/** The first cell that leaves the line of those before it. */
function strayCell([start, ...rest]: readonly Cell[], grid: Grid): Cell | undefined {
  const isAcross = grid.row(rest[0]) === grid.row(start);
  return rest.find((cell) =>
    isAcross ? grid.row(cell) !== grid.row(start) : grid.column(cell) !== grid.column(start),
  );
}

function checkMarks(pieces: Layout, marks: readonly string[], grid: Grid, refuse: Refuse): void {
  const areLengths = pieces.every((piece) => marks[piece[0]] === String(piece.length));
  const fix = (): string =>
    (marks.includes(WATER) ? undefined : waterHint(marks)) ??
    "draw each ship as one line with its own mark, and leave a blank line between boards";
  for (const piece of pieces) {
    const [start] = piece;
    const [stray, first] = [strayCell(piece, grid), marks.indexOf(marks[start])];
    if (stray !== undefined)
      refuse(stray, `ship ${marks[start]} is not straight, at ${grid.position(stray)}: ${fix()}`);
    if (first === start || areLengths) continue;
    refuse(
      start,
      `ship ${marks[start]} is in separate pieces, at ${grid.position(first)} and ${grid.position(start)}: ${fix()}`,
    );
  }
}

/** Where all ships are alike, a straight piece is one ship, unless the fleet has one way to cut the pieces. */
function cutApart(pieces: Layout, fleet: readonly number[] | undefined, grid: Grid, refuse: Refuse): Layout {
  const block = pieces.find((piece) => strayCell(piece, grid) !== undefined);
  if (block === undefined && pieces.length >= (fleet?.length ?? 0)) return pieces;
  const refuseBlock = ([cell]: readonly Cell[], cause: string): never =>
    refuse(cell, `the block at ${grid.position(cell)} ${cause}`);
  const ambiguous = `can be read as ships in more than one way: ${OWN_MARKS}`;
  if (!fleet) return refuseBlock(block ?? [], `${ambiguous}, or state the --fleet`);

  const cells = pieces.flat().sort((a, b) => a - b);
  const [first, second] =
    coversOf(cells, fleet, grid) ?? refuse(cells[0], `too many ships touch to tell them apart: ${OWN_MARKS}`);
  if (second) refuseBlock(first.find((ship, at) => String(ship) !== String(second[at])) ?? [], ambiguous);
  if (first || !block) return first ?? pieces;
  return refuseBlock(
    block,
    `cannot be cut into ships that make the fleet ${fleet}: mend it, or ${OWN_MARKS}`,
  );
}

/** Up to two ways to cover the cells with the fleet, or `undefined` if the search is too long. */
function coversOf(cells: readonly Cell[], fleet: readonly number[], grid: Grid): Layout[] | undefined {
  if (fleet.reduce((sum, length) => sum + length) !== cells.length) return [];
  const open = new Set(cells);
  const covers: Layout[] = [];
  let steps = 0;
  function extend(ships: Layout, lengths: readonly number[], from: number): void {
    let at = from;
    while (at < cells.length && !open.has(cells[at])) at++;
    if (at === cells.length) covers.push(ships);
    for (const length of new Set(lengths)) {
      for (const vertical of length === 1 ? [false] : [false, true]) {
        if (covers.length > 1 || ++steps > MAX_STEPS) return;
        const ship = Array.from({ length }, (_, along) => cells[at] + along * (vertical ? grid.width : 1));
        if (grid.room(cells[at], vertical) < length || !ship.every((cell) => open.has(cell))) continue;
        for (const cell of ship) open.delete(cell);
        extend([...ships, ship], lengths.toSpliced(lengths.indexOf(length), 1), at);
        for (const cell of ship) open.add(cell);
      }
    }
  }
  extend([], fleet, 0);
  return steps > MAX_STEPS ? undefined : covers;
}
