import { formatCount } from "../../../input/count.js";
import { MAX_SHIPS } from "../../../naval/rules.js";
import { isCell, isWater } from "../cells.js";
import { hasArrays } from "../drawings/arrays.js";
import { MAX_BOARDS } from "../limits.js";
import { isComment, type Line, linesOf } from "../lines.js";
import { BoardProblem } from "../problem.js";
import { boardsInJson, isJson, shipsInJson } from "./json.js";
import {
  type Field,
  isNumber,
  isPosition,
  isWhole,
  type ListedShip,
  notAShip,
  type Role,
  roleOf,
  shipOf,
  usualLength,
  wordsOf,
} from "./ship.js";

const HEAD_LENGTH = 5000;
const TOO_LONG = `a list takes at most ${MAX_SHIPS} ships on a board, and ${formatCount(MAX_BOARDS)} boards: put a blank line between boards, or split it`;

/** A line that is no comment and no row of titles. */
type Entry = Line & { readonly ship?: ListedShip; readonly titled: boolean };

/** Whether a text's first lines list ships, and draw no board. */
export function isList(text: string): boolean {
  if (isJson(text) || hasArrays(text.slice(0, HEAD_LENGTH))) return false;
  const entries = firstEntries(text);
  const ships = entries.filter(({ ship }) => isWhole(ship));
  const rows = entries.filter((entry) => !isWhole(entry.ship) && isRow(entry) && entry.cells.some(isWater));
  return rows.length < Math.min(2, ships.length) && !ships.every(isRow);
}

/** The same, once it has failed as a drawing: `C 0 0 H` is a row as well as a ship, and JSON may hold both. */
export function couldBeList(text: string): boolean {
  if (isJson(text)) return boardsInJson(text).length > 0;
  const entries = firstEntries(text);
  const rows = entries.filter((entry) => isRow(entry) && entry.cells.length > 2);
  const underTitles = entries.filter(
    ({ titled, cells }) => titled && !cells.every(isCell) && couldBeShip(cells),
  );
  if (underTitles.length > 1 || (statedOrder(text) && entries.some(({ ship }) => ship))) return true;
  return rows.length > 1 && rows.every(({ ship }) => isWhole(ship));
}

export function statedOrder(text: string): string | undefined {
  return /^[ \t"]*(?:#|\/\/).*\b(row|column) first\b/im.exec(text)?.[1].toLowerCase();
}

/** A text's ships, board by board. Blank lines part boards, unless it holds just `fleetSize` ships. */
export function boardsOf(text: string, fleetSize: number): { boards: ListedShip[][]; lastTitle?: number } {
  if (isJson(text)) return { boards: boardsInJson(text).map(shipsInJson) };
  const boards: ListedShip[][] = [];
  let [afterGap, onlyBlanksPart] = [true, true];
  let lastTitle: number | undefined;
  for (const { ship, line, text: own, cells } of entriesOf(text)) {
    if (!ship && couldBeShip(wordsOf(own))) notAShip(line, own.trim());
    if (!ship || isTitle(ship)) {
      if (cells.some(Boolean)) lastTitle = line;
      afterGap = true;
      continue;
    }
    const last = boards.at(-1)?.at(-1);
    const isParted = last !== undefined && (last.board !== ship.board || last.line < (lastTitle ?? 0));
    if (afterGap || isParted) boards.push([]);
    [afterGap, onlyBlanksPart] = [false, onlyBlanksPart && !isParted];
    if (boards[boards.length - 1].push(ship) > MAX_SHIPS || boards.length > MAX_BOARDS)
      throw new BoardProblem(line, TOO_LONG);
  }
  const all = boards.flat();
  return { boards: all.length === fleetSize && onlyBlanksPart ? [all] : boards, lastTitle };
}

/** Comments and titles of columns come as blank lines. */
function* entriesOf(text: string): Generator<Entry> {
  let roles: (Role | undefined)[] = [];
  for (const line of linesOf(text)) {
    const cells = line.joined ? [line.text] : line.cells;
    const areTitled = !isComment(line) && areTitles(cells);
    // A first column with no title numbers the rows.
    if (areTitled) roles = cells.map((cell, at) => (cell || at > 0 ? roleOf(cell) : "name"));
    // Titles are matched from the right, as a name may hold spaces, unless a ship's cells run on under one.
    const extra = roles.at(-1) === "place" ? 0 : Math.max(0, cells.findLastIndex(Boolean) + 1 - roles.length);
    const fields = cells.map((cell, at): Field => [cell, roles[at - extra]]);
    if (areTitled || isComment(line)) yield { ...line, text: "", cells: [], titled: false };
    else yield { ...line, ship: shipOf(fields, line.line), titled: roles.length > 0 };
  }
}

function firstEntries(text: string): Entry[] {
  const end = text.length > HEAD_LENGTH ? text.lastIndexOf("\n", HEAD_LENGTH) + 1 : undefined;
  // R's titles V1, V2, V3 also read as a ship.
  return [...entriesOf(text.slice(0, end))].filter((line) => !/^\W*[VX]1\W+[VX]2\W+[VX]3/.test(line.text));
}

/** X and Y alone are more likely the marks of a drawing. */
function areTitles(cells: readonly string[]): boolean {
  if (cells.some((cell) => isNumber(cell) || (isPosition(cell) && !/^[xy][012]$/i.test(cell)))) return false;
  return !cells.every(isCell) && cells.filter(roleOf).length > 1;
}

function isRow({ cells, titled }: Entry): boolean {
  return !titled && cells.length > 1 && cells.some(Boolean) && cells.every(isCell);
}

/** Such as `Board 2 of 5`, or a date. */
function isTitle({ name, points, step, numbers }: ListedShip): boolean {
  if (points.length > 0 || step || usualLength(name) || !/\p{L}{2}/u.test(name)) return false;
  return numbers.length < 4 || numbers.some((number) => number > 100);
}

function couldBeShip(words: readonly string[]): boolean {
  return (
    words.some(isPosition) ||
    (words.length > 1 && !!usualLength(words[0])) ||
    words.filter(isNumber).length > 1
  );
}
