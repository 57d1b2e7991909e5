import { plural } from "../../../input/count.js";
import { quote } from "../../../input/errors.js";
import type { Grid } from "../../../naval/grid.js";
import { GIVEN_WATER, isCell } from "../cells.js";
import type { GivenBoard, Ship } from "../collector.js";
import type { Line } from "../lines.js";
import { hasArrays } from "../tokens.js";
import { arraysOf } from "./arrays.js";
import { gridsOf } from "./grids.js";
import { sizeOf } from "./marks.js";
import { shipsOf } from "./ships.js";

/** The boards that a text draws, as grids or as arrays. `note` hears of any doubt about their edges. */
export function* drawnBoards(
  spelled: string,
  water: string | undefined,
  note: (message: string) => void,
): Generator<GivenBoard> {
  const text =
    water === undefined || isCell(water) ? spelled : spelled.replace(patternOf(water), GIVEN_WATER);
  const skipped = new Set<number>();
  const onDoubt = ({ line }: Line): void => void skipped.add(line);
  let edge: string | undefined;
  let isEmpty = true;
  for (const drawing of hasArrays(text) ? arraysOf(text, onDoubt) : gridsOf(text, onDoubt)) {
    const [{ line }] = drawing;
    const shipsOn: GivenBoard["shipsOn"] = (grid, fleet) => {
      const ships = shipsOf(drawing, grid, fleet, water);
      edge = fleet ? undefined : edgeOfLoneCells(ships, grid);
      return ships;
    };
    yield { line, ...sizeOf(drawing), shipsOn };
    if (edge)
      note(
        `line ${line}: the board's ${edge} was read as one-cell ships: remove it if it is a title or labels, or state the --fleet`,
      );
    isEmpty = false;
  }
  if (skipped.size === 0 || isEmpty) return;
  const [line] = skipped;
  const first = quote(spelled.split("\n", line)[line - 1].trim());
  const others = skipped.size > 1 ? `, with ${plural(skipped.size - 1, "more line")} like it` : "";
  note(
    `line ${line}, ${first}, was skipped though it could be a row${others}: mend a row, or put // before a title`,
  );
}

/** A short title or damaged labels can pass for cells, and then half of an edge is one-cell ships. */
function edgeOfLoneCells(ships: readonly Ship[], grid: Grid): string | undefined {
  const lone = ships.flatMap(({ cells }) => (cells.length === 1 ? cells : []));
  const edges = [
    ["first row", grid.width, lone.filter((cell) => grid.row(cell) === 0)],
    ["last row", grid.width, lone.filter((cell) => grid.row(cell) === grid.height - 1)],
    ["first column", grid.height, lone.filter((cell) => grid.column(cell) === 0)],
  ] as const;
  return edges.find(([, length, cells]) => cells.length > 1 && 2 * cells.length >= length)?.[0];
}

/** A sign is found anywhere, and a word or a number only whole. A number may have zeros for decimals. */
function patternOf(water: string): RegExp {
  const literal = water.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  if (!/[\p{L}\d]/u.test(water)) return new RegExp(literal, "gu");
  const decimals = /^-?\d+$/.test(water) ? "(\\.0*(e\\+00)?)?" : "";
  return new RegExp(`(?<![\\p{L}\\d.])${literal}${decimals}(?![\\p{L}\\d.])`, "gu");
}
