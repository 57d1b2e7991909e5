import type { Layout } from "../../naval/board.js";
import type { Cell } from "../../naval/grid.js";
import { MAX_SHIPS, type Touching } from "../../naval/rules.js";
import { WATER } from "./drawing.js";
import { shipsOfOneMark } from "./one-mark.js";
import { isStraight, piecesOf, type Sea, waterHint } from "./sea.js";

/** A board's ships, in the reading order of their first cells. The fleet, if known, only settles doubts. */
export function shipsOf(sea: Sea, fleet: readonly number[] | undefined): Layout {
  const cellsByMark = new Map<string, Cell[]>();
  sea.marks.forEach((mark, cell) => {
    if (mark !== WATER && !cellsByMark.get(mark)?.push(cell)) cellsByMark.set(mark, [cell]);
  });
  const marks = new Set([...cellsByMark.keys()].map((mark) => mark.toUpperCase()));
  if (marks.size === 0) throw sea.problem(0, "the board has no ship: draw some, or remove it");
  const ships = marks.size === 1 ? shipsOfOneMark(sea, fleet) : shipsByMark(sea, cellsByMark, fleet);
  if (ships.length <= MAX_SHIPS) return ships;
  throw sea.problem(0, `the board has ${ships.length} ships: draw at most ${MAX_SHIPS}`);
}

export function checkTouching(sea: Sea, ships: Layout, touching: Touching): void {
  if (touching === "allowed") return;
  const { grid, marks } = sea;
  const name = ([start]: readonly Cell[]): string => `${marks[start]} at ${grid.position(start)}`;
  const shipByCell = new Map(ships.flatMap((ship) => ship.map((cell) => [cell, ship])));
  for (const [cell, ship] of shipByCell) {
    for (const near of [...grid.neighbours(cell), ...(touching === "none" ? grid.diagonals(cell) : [])]) {
      const other = shipByCell.get(near) ?? ship;
      if (other === ship) continue;
      throw sea.problem(
        near,
        `ship ${name(ship)} and ship ${name(other)} touch, which --touching ${touching} forbids: move one, or change --touching`,
      );
    }
  }
}

function shipsByMark(
  sea: Sea,
  cellsByMark: Map<string, Cell[]>,
  fleet: readonly number[] | undefined,
): Layout {
  const { grid, marks } = sea;
  const crooked = [...cellsByMark.values()].find((cells) => !isStraight(cells, grid));
  if (crooked === undefined) {
    if (fleet === undefined) checkCase(sea, cellsByMark);
    return [...cellsByMark.values()];
  }

  // Equal ships may share a mark when every mark is its ship's length.
  const pieces = [...cellsByMark.values()].flatMap((cells) => piecesOf(cells, grid));
  if (pieces.every((piece) => isStraight(piece, grid) && marks[piece[0]] === String(piece.length))) {
    return pieces.sort(([a], [b]) => a - b);
  }

  const mark = marks[crooked[0]];
  const [first, second] = piecesOf(crooked, grid);
  const stray = first.find((_, at) => !isStraight(first.slice(0, at + 1), grid));
  const cause =
    stray === undefined
      ? `is in separate pieces, at ${grid.position(first[0])} and ${grid.position(second[0])}`
      : `is not straight, at ${grid.position(stray)}`;
  const fix =
    (marks.includes(WATER) ? undefined : waterHint(marks)) ??
    "draw each ship as one line with its own mark, and leave a blank line between boards";
  throw sea.problem(stray ?? second[0], `ship ${mark} ${cause}: ${fix}`);
}

/** `C` and `c` may be a carrier and a cruiser. End to end, they may as well be a slip of the shift key. */
function checkCase(sea: Sea, cellsByMark: Map<string, Cell[]>): void {
  for (const [mark, cells] of cellsByMark) {
    const capital = mark.toUpperCase();
    const others = capital === mark ? undefined : cellsByMark.get(capital);
    if (
      others &&
      isStraight(
        [...cells, ...others].sort((a, b) => a - b),
        sea.grid,
      )
    ) {
      throw sea.problem(
        cells[0],
        `${capital} and ${mark} may be one ship or two: use one case, or state the --fleet`,
      );
    }
  }
}
