import { formatCount } from "../../../input/count.js";
import { MAX_SHIPS } from "../../../naval/rules.js";
import { titleOf } from "../../csv-header.js";
import { hasArrays } from "../arrays.js";
import { BoardProblem, isCell, markOf, WATER } from "../drawing.js";
import { MAX_BOARDS } from "../limits.js";
import { isComment, isProse, type Line, linesOf } from "../lines.js";
import { boardsInJson, isJson, shipsInJson } from "./json.js";
import { usualLength } from "./lengths.js";
import {
  type Field,
  isNumber,
  isPosition,
  isWhole,
  type ListedShip,
  notAShip,
  roleOf,
  shipOf,
  wordsOf,
} from "./ship.js";

/** A file's ships, board by board, and what its comments say of their coordinates. */
export interface ShipLists {
  readonly boards: readonly (readonly ListedShip[])[];
  readonly first?: "row" | "column";
  readonly origin?: number;
}

const HEAD_LENGTH = 5000;
/** Two ends and a length. A line with more is a row of a drawing. */
const MAX_NUMBERS = 5;

/** Whether a text lists ships, and draws no board. */
export function isList(text: string): boolean {
  if (isJson(text) || hasArrays(text.slice(0, HEAD_LENGTH))) return false;
  const entries = firstEntries(text);
  const ships = entries.filter(isListed);
  const isNamed = ({ ship }: Entry): boolean =>
    ship !== undefined && ship.points.length > 0 && /\p{L}{3}/u.test(ship.name);
  const rows = entries.filter((entry) => !isListed(entry) && !isNamed(entry) && isDrawn(entry.line));
  return rows.length < Math.min(2, ships.length) && !ships.every(isAllCells);
}

/** The same, once it has failed as a drawing: `C 0 0 H` is a row as well as a ship, and JSON may hold both. */
export function couldBeList(text: string): boolean {
  if (isJson(text)) return boardsInJson(text).length > 0;
  const rows = firstEntries(text).filter((entry) => isAllCells(entry) && entry.line.cells.length > 2);
  return rows.length > 1 && rows.every(isListed);
}

/** Blank lines part boards, unless the whole text holds just one fleet of `fleetSize` ships. */
export function listsOf(text: string, fleetSize: number): ShipLists {
  const comments =
    text
      .match(/^[ \t"]*(#|\/\/).*/gm)
      ?.join("\n")
      .toLowerCase() ?? "";
  const first = /\b(row|column) first\b/.exec(comments)?.[1] as ShipLists["first"];
  const origin = /\bfrom ([01])\b/.exec(comments)?.[1];
  const boards = isJson(text) ? boardsInJson(text).map(shipsInJson) : boardsInLines(text, fleetSize);
  return { boards, first, origin: origin === undefined ? undefined : Number(origin) };
}

interface Entry {
  readonly line: Line;
  readonly ship?: ListedShip;
  readonly titled?: boolean;
  /** A comment, or the titles of the columns. */
  readonly isHeading?: boolean;
}

function firstEntries(text: string): Entry[] {
  return [
    ...entriesOf(text.length > HEAD_LENGTH ? text.slice(0, text.lastIndexOf("\n", HEAD_LENGTH) + 1) : text),
  ];
}

/** R's titles V1, V2, V3 also read as a ship. */
function isListed({ line, ship }: Entry): boolean {
  return (
    ship !== undefined &&
    isWhole(ship) &&
    ship.numbers.length <= MAX_NUMBERS &&
    !/^\W*[VX]1\W+[VX]2\W+[VX]3/.test(line.text)
  );
}

function isAllCells({ line, titled }: Entry): boolean {
  return !titled && line.cells.every(isCell);
}

function* entriesOf(text: string): Generator<Entry> {
  let titles: readonly string[] = [];
  for (const line of linesOf(text)) {
    const cells = line.joined ? [line.text] : line.cells;
    if (isComment(line)) {
      yield { line, isHeading: true };
    } else if (areTitles(cells)) {
      titles = cells.map(titleOf);
      yield { line, isHeading: true };
    } else {
      const fields = fieldsOf(cells, titles);
      yield { line, ship: shipOf(fields, line.line), titled: fields.some(({ title }) => title) };
    }
  }
}

function areTitles(cells: readonly string[]): boolean {
  const known = cells.filter((cell) => roleOf(titleOf(cell))).length;
  const isValue = (cell: string): boolean => isNumber(cell) || (isPosition(cell) && !roleOf(titleOf(cell)));
  // X and Y alone are more likely the marks of a drawing.
  return known > 1 && !cells.some(isValue) && !cells.every(isCell);
}

/** Titles are matched from the right, since a name may hold spaces, or a row start with its number. */
function fieldsOf(cells: readonly string[], titles: readonly string[]): Field[] {
  const extra = cells.findLastIndex((cell) => cell !== "") + 1 - titles.length;
  // A ship's cells may run on under one title.
  const offset = extra > 0 && roleOf(titles.at(-1)) !== "place" ? extra : 0;
  return cells.flatMap((text, at) => {
    const title = titles[at - offset];
    // A column with no title beside others that have one numbers the rows.
    return text === "" || (title === "" && at === 0) ? [] : [{ text, title }];
  });
}

function isDrawn(line: Line): boolean {
  const { cells } = line;
  return (
    cells.length > 1 &&
    cells.some((cell) => cell !== "") &&
    cells.some((cell) => markOf(cell) === WATER) &&
    !isProse(line, [])
  );
}

function boardsInLines(text: string, fleetSize: number): ListedShip[][] {
  const boards: ListedShip[][] = [[]];
  let titlesBetween = false;
  for (const { line, ship, isHeading } of entriesOf(text)) {
    const ships = boards[boards.length - 1];
    const isBlank = line.cells.every((cell) => cell === "");
    if (ship && !isTitle(ship)) {
      if (ships.length > 0 && ships[0].board !== ship.board) boards.push([ship]);
      else ships.push(ship);
      if (ships.length > MAX_SHIPS || boards.length > MAX_BOARDS) {
        const most = `${MAX_SHIPS} ships on a board, and ${formatCount(MAX_BOARDS)} boards`;
        throw new BoardProblem(
          line.line,
          `a list takes at most ${most}: put a blank line between boards, or split it`,
        );
      }
    } else if (!ship && !isHeading && couldBeShip(line)) {
      throw notAShip(line.line, line.text.trim());
    } else if (ships.length > 0) {
      titlesBetween ||= !isBlank && !isHeading;
      boards.push([]);
    }
  }
  const all = boards.flat();
  const isOneFleet =
    all.length === fleetSize && !titlesBetween && all.every(({ board }) => board === all[0].board);
  return isOneFleet ? [all] : boards.filter((ships) => ships.length > 0);
}

/** Such as `Board 2 of 5`, or a date. */
function isTitle({ name, points, step, numbers }: ListedShip): boolean {
  return (
    points.length === 0 &&
    !step &&
    usualLength(name) === undefined &&
    /\p{L}{2}/u.test(name) &&
    (numbers.length < 4 || numbers.some((number) => number > 100))
  );
}

function couldBeShip({ text }: Line): boolean {
  const words = wordsOf(text);
  const isAlone = words.length < 2 || !/[,;\t|]|\d/.test(text);
  return (
    words.some(isPosition) ||
    (!isAlone && usualLength(words[0]) !== undefined) ||
    words.filter(isNumber).length > 1
  );
}
