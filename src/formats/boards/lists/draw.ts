import { plural } from "../../../input/count.js";
import { quote } from "../../../input/errors.js";
import { makePosition } from "../../../naval/position.js";
import { BoardProblem, type Drawing } from "../drawing.js";
import { type Convention, conventionOf, type Place, placeOf, type Size } from "./coordinates.js";
import { isFleet, lengthsByName, usualLength } from "./lengths.js";
import type { ListedShip, Point } from "./ship.js";
import type { ShipLists } from "./text.js";

/** What a list does not say. A fleet that is not known is the default one. */
export interface ListRules extends Size {
  readonly fleet: readonly number[];
  readonly fleetIsKnown: boolean;
}

/** Draws the boards of a list, so that they are checked as any other, and says how it read them. */
export function drawList(lists: ShipLists, rules: ListRules): { drawings: Iterable<Drawing>; how: string } {
  const [first] = lists.boards;
  const odd = lists.boards.find((ships) => ships.length !== first.length);
  if (odd) {
    throw new BoardProblem(
      odd[0].line,
      `this list has ${plural(odd.length, "ship")} and the first has ${first.length}: remove any gap inside a board, or mend it`,
    );
  }
  const boards = lists.boards.map((ships) => withLengths(withPoints(ships, rules.fleet), rules));
  const convention = conventionOf({ ...lists, boards }, rules);
  function* drawings(): Generator<Drawing> {
    for (const ships of boards) yield draw(ships, convention, rules);
  }
  const spans = boards[0].slice(0, 10).map((ship) => {
    const places = placesOf(ship, convention, rules);
    const ends = new Set([places[0], places[places.length - 1]].map((place) => makePosition(...place)));
    return [...ends].join("-");
  });
  const which = `${boards.length > 1 ? "the first" : "the"} board is ${rules.width}x${rules.height}`;
  const more = boards[0].length > spans.length ? " and more" : "";
  return { drawings: drawings(), how: `${convention.said}, ${which} and has ${spans.join(", ")}${more}` };
}

/** Pairs up the numbers of ships that name no cell. An odd one out is a length, before or after the others. */
function withPoints(ships: readonly ListedShip[], fleet: readonly number[]): readonly ListedShip[] {
  const lengthIsAt = [0, -1].filter((at) =>
    isFleet(
      ships.map(({ numbers }) => numbers.at(at)),
      fleet,
    ),
  );
  return ships.map((ship) => {
    if (ship.points.length > 0) return ship;
    const numbers = [...ship.numbers];
    const hasLength = numbers.length % 2 === 1;
    if (hasLength && (lengthIsAt.length !== 1 || ship.length !== undefined)) {
      throw problem(
        ship,
        "has numbers that could each be a row, a column or a length: title the columns, like length,row,column,direction",
      );
    }
    const length = hasLength ? numbers.splice(lengthIsAt[0], 1)[0] : ship.length;
    const coordinates = numbers.map((value) => ({ value, isLetter: false }));
    const points = coordinates.flatMap((first, at): Point[] =>
      at % 2 ? [] : [[first, coordinates[at + 1]]],
    );
    return { ...ship, points, length, numbers: [] };
  });
}

/** Gives a length to each ship that has a direction: its own, or the number beside it, or the fleet's. */
function withLengths(
  ships: readonly ListedShip[],
  { fleet, fleetIsKnown }: ListRules,
): readonly ListedShip[] {
  const [{ line }] = ships;
  const beside = ships.map(({ numbers }) => (numbers.length === 1 ? numbers[0] : undefined));
  const numberShips =
    beside[0] !== undefined &&
    beside[0] <= 1 &&
    beside.every((number, at) => number === Number(beside[0]) + at);
  const own = ships.map(
    ({ length }, at) => length ?? (numberShips && !isFleet(beside, fleet) ? undefined : beside[at]),
  );
  const lacking = ships.filter(
    ({ step, points }, at) => step && points.length === 1 && own[at] === undefined,
  );
  if (ships.length !== fleet.length && (fleetIsKnown || lacking.length > 0)) {
    throw new BoardProblem(
      line,
      `the list holds no board for the fleet ${fleet}, as it has ${plural(ships.length, "ship")}: list them all, or state the --fleet`,
    );
  }
  const unclear =
    lacking.find(({ numbers }) => numbers.length > 1) ?? (own.some(Boolean) ? lacking[0] : undefined);
  if (unclear) throw problem(unclear, "has no clear length: give each ship one, under the title length");
  const lone = ships.find(
    ({ name, step, points }, at) => !step && points.length === 1 && !own[at] && usualLength(name),
  );
  if (lone && !fleetIsKnown)
    throw problem(lone, "has one cell: add its direction or its other end, or state the --fleet");
  const lengths =
    lacking.length === 0
      ? own
      : lengthsByName(
          ships.map(({ name }) => name),
          fleet,
        );
  if (lengths === undefined) {
    throw new BoardProblem(
      line,
      `the names do not follow the fleet ${fleet}: give each ship its length, or state the --fleet in their order`,
    );
  }
  return ships.map((ship, at) => ({ ...ship, length: lengths[at] }));
}

function draw(ships: readonly ListedShip[], convention: Convention, size: Size): Drawing {
  const rows = Array.from({ length: size.height }, () => ({
    line: ships[0].line,
    cells: Array<string>(size.width).fill(""),
  }));
  for (const [at, ship] of ships.entries()) {
    for (const [row, column] of placesOf(ship, convention, size)) {
      if (rows[row].cells[column] !== "")
        throw problem(
          ship,
          `crosses another at ${makePosition(row, column)}: move one${convention.otherwise}`,
        );
      rows[row].cells[column] = String(at + 1);
    }
  }
  return rows;
}

function placesOf(ship: ListedShip, convention: Convention, { width, height }: Size): Place[] {
  const given = ship.points.map((point) => placeOf(point, convention));
  const [start] = given;
  const { step, length } = ship;
  if (given.length === 1 && !step && (length ?? 1) !== 1)
    throw problem(ship, "has no direction: add H or V, or its other end");
  const reach = (length ?? 1) - 1;
  const ends: Place[] =
    given.length === 1 && step ? [start, [start[0] + reach * step[0], start[1] + reach * step[1]]] : given;
  if (!ends.every(([row, column]) => row >= 0 && row < height && column >= 0 && column < width))
    throw problem(
      ship,
      `runs off the ${width}x${height} board: move it, or state the --size${convention.otherwise}`,
    );

  const [top, left] = [0, 1].map((axis) => Math.min(...ends.map((place) => place[axis])));
  const [down, right] = [top, left].map(
    (least, axis) => Math.max(...ends.map((place) => place[axis])) - least,
  );
  const count = 1 + down + right;
  if ((down > 0 && right > 0) || (given.length > 2 && new Set(given.map(String)).size !== count))
    throw problem(ship, "is not one straight line across or down: mend its cells");
  if (length !== undefined && length !== count)
    throw problem(ship, `has the length ${length}, but covers ${plural(count, "cell")}: mend one of them`);
  return Array.from({ length: count }, (_, at) => (down > 0 ? [top + at, left] : [top, left + at]));
}

function problem({ line, name }: ListedShip, message: string): BoardProblem {
  return new BoardProblem(line, `the ship ${name && `${quote(name)} `}${message}`);
}
