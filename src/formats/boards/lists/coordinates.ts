import { BoardProblem } from "../drawing.js";
import type { ListedShip, Point } from "./ship.js";
import type { ShipLists } from "./text.js";

export type Place = readonly [row: number, column: number];

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** How a list names its cells. */
export interface Convention {
  /** For coordinates without titles. A letter counts as first. */
  readonly first: "row" | "column";
  /** The number of the first row or column. */
  readonly origin: number;
  /** The same in words, and the end of a message that offers another reading. */
  readonly said: string;
  readonly otherwise: string;
}

/** What a list's titles, comments and numbers show of its convention. What they leave open is refused. */
export function conventionOf(lists: ShipLists, size: Size): Convention {
  const ships = lists.boards.flat();
  const points = ships.flatMap((ship) => ship.points);
  const hasLetter = (point: Point): boolean => point.some(({ isLetter }) => isLetter);
  const lettered = points.every(hasLetter);
  const titled = points.every(([{ axis }]) => axis !== undefined);
  // B2 is column B and row 2 here, as everywhere in the product.
  const first = lists.first ?? (lettered || titled ? "column" : undefined);
  const hasZero = points.some((point) => point.some(({ value, isLetter }) => value === 0 && !isLetter));
  const orders = first ? [first] : (["row", "column"] as const);
  const needsOne = lettered || orders.every((order) => ships.some((ship) => passesEdge(ship, order, size)));
  const origin = lists.origin ?? (hasZero ? 0 : needsOne ? 1 : undefined);

  if (first === undefined || origin === undefined) {
    const doubts = [!first && "mean row or column first", origin === undefined && "count from 0 or 1"];
    const [one, other] = [
      ["row first", "from 0"],
      ["column first", "from 1"],
    ].map((words) => words.filter((_, at) => doubts[at]).join(", "));
    throw new BoardProblem(
      ships[0].line,
      `the list could ${doubts.filter(Boolean).join(", and ")}: say which in a line above it, like "# ${one}" or "# ${other}"`,
    );
  }
  const order = titled
    ? "rows and columns as titled"
    : lettered
      ? `letters for ${first}s`
      : `the ${first} first`;
  const otherwise =
    lettered && !titled && !lists.first ? '; if its letters are rows, add the line "# row first"' : "";
  return { first, origin, said: `with ${order} and numbers from ${origin}`, otherwise };
}

export function placeOf(point: Point, { first, origin }: Pick<Convention, "first" | "origin">): Place {
  const [one, other] = point.map(({ value, isLetter }) => (isLetter ? value : value - origin));
  return (point[0].axis ?? first) === "row" ? [one, other] : [other, one];
}

/** Whether a ship would pass the far edge if numbers counted from 0. */
function passesEdge(
  { points, step = [0, 0], length = 1 }: ListedShip,
  first: Convention["first"],
  size: Size,
): boolean {
  const [down, right] = step.map((way) => (points.length === 1 ? Math.max(0, way) * (length - 1) : 0));
  return points
    .map((point) => placeOf(point, { first, origin: 0 }))
    .some(([row, column]) => row + down >= size.height || column + right >= size.width);
}
