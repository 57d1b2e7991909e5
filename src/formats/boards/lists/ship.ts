import { quote } from "../../../input/errors.js";
import { parsePosition } from "../../../naval/position.js";
import { wholeNumber } from "../../whole-number.js";
import { BoardProblem } from "../drawing.js";
import { usualLength } from "./lengths.js";

/** A value in a list, with the title of its column or its key, in lower case, if it has one. */
export interface Field {
  readonly text: string;
  readonly title?: string;
}

/** One of a cell's two coordinates, as written. A letter is given as its place in the alphabet, from 0. */
export interface Coordinate {
  readonly value: number;
  readonly isLetter: boolean;
  /** Only a title can tell. */
  readonly axis?: "row" | "column";
}

export type Point = readonly [Coordinate, Coordinate];
export type Step = readonly [down: number, right: number];

/** A ship as a list gives it: a start and a direction, or two ends, or every cell. */
export interface ListedShip {
  readonly line: number;
  readonly name: string;
  readonly points: readonly Point[];
  readonly step?: Step;
  readonly length?: number;
  /** Numbers with no title: a length, the ship's own number, or coordinates where there are no points. */
  readonly numbers: readonly number[];
  /** What a column such as `board` or `player` holds. */
  readonly board?: string;
}

const STEPS: readonly [RegExp, Step][] = [
  [/^(h|horiz|horizontal(e|ly)?|across|r|right|e|east|droite|est)$/i, [0, 1]],
  [/^(v|vert|vertical(e|ly)?|d|down|s|south|bas|sud)$/i, [1, 0]],
  [/^(l|left|w|west|gauche|ouest)$/i, [0, -1]],
  [/^(u|up|n|north|haut|nord)$/i, [-1, 0]],
];

const ROLES = {
  row: /(^| )(row|y|ligne)( ?[012]| start| end)?$/,
  column: /(^| )(col|column|x|colonne)( ?[012]| start| end)?$/,
  length: /(^| )(length|len|size|taille|longueur)$/,
  direction: /(^| )(dir|direction|orientation|sens|horizontal|vertical)$/,
  name: /^((ship|boat|type of) ?)?(ship|name|type|class|id|symbol|bateau|navire|nom)$|^(index|no)$/,
  board: /^(board|game|player|layout|fleet|plateau|joueur)( ?(id|no|number))?$/,
  place: /^(start|end|from|to|position|location|cells?|bow|stern|début|fin)$/,
};

type Role = keyof typeof ROLES;

export function roleOf(title: string | undefined): Role | undefined {
  return title === undefined
    ? undefined
    : (Object.keys(ROLES) as Role[]).find((role) => ROLES[role].test(title));
}

/** The words of some text, with `B2H` as two. */
export function wordsOf(text: string): string[] {
  const apart = text.replace(/(?<![\p{L}\d])([a-z]\d{1,2})([hv])\b/giu, "$1 $2");
  return apart.match(/(?<![\p{L}\d)])-\d+|\d+\.0+\b|[\p{L}\d]+/gu) ?? [];
}

export function isPosition(word: string): boolean {
  return /^([a-z]{1,2}(0|[1-9]\d{0,2})|(0|[1-9]\d?)[a-z])$/i.test(word);
}

export function isNumber(word: string): boolean {
  return /^-?\d+(\.0+)?$/.test(word);
}

/** The ship that some fields give, or `undefined` if they give no cell. */
export function shipOf(fields: readonly Field[], line: number): ListedShip | undefined {
  const roles = fields.map(({ title }) => roleOf(title));
  const titled = (role: Role): Field[] => fields.filter((_, at) => roles[at] === role);
  const free = fields.filter((_, at) => (roles[at] ?? "place") === "place");
  const words = withPositionsJoined(free.flatMap(({ text }) => wordsOf(text)));

  const [rows, columns] = (["row", "column"] as const).map((axis) =>
    titled(axis).map(({ text }) => coordinateOf(text, axis)),
  );
  if (rows.length !== columns.length || [...rows, ...columns].some(({ value }) => Number.isNaN(value)))
    return undefined;
  const byTitle = rows.map((row, at): Point => [row, columns[at]]);
  const points = byTitle.length > 0 ? byTitle : words.filter(isPosition).map(pointOf);
  const numbers = words.filter(isNumber).map(Number);
  if (points.length === 0 && numbers.length < 2) return undefined;

  const [direction] = titled("direction").filter(({ text }) => text !== "");
  const said = direction === undefined && points.length < 2 ? directionAmong(words) : -1;
  const step = direction ? stepUnder(direction) : stepOf(words[said] ?? "");
  const [length] = titled("length").map(({ text }) => wholeNumber(text));
  if ((direction && !step) || Number.isNaN(length)) return undefined;
  const others = words.filter((word, at) => at !== said && !isPosition(word) && !isNumber(word));
  const name = [...titled("name").map(({ text }) => text), ...others].join(" ");
  return { line, name, points, step, length, numbers, board: titled("board")[0]?.text };
}

/** More than a lone cell, which could be anything. */
export function isWhole({ name, points, step, numbers }: ListedShip): boolean {
  return step !== undefined || points.length > 1 || (numbers.length >= 4 && usualLength(name) !== undefined);
}

export function notAShip(line: number, text: string): BoardProblem {
  return new BoardProblem(
    line,
    `${quote(text)} is not a whole ship: write it like Carrier B2 H or B2 F2, or put // before a title`,
  );
}

/** `Carrier B 2` names a cell, where `B 2 3` names a ship and two coordinates. */
function withPositionsJoined(words: readonly string[]): readonly string[] {
  if (words.every((word) => word.length === 1 && !/[hv]/i.test(word))) return words;
  const text = words.join(" ");
  const apart = /^((?:\p{L}+ )*)([a-z]) (\d+)(?: ([a-z]) (\d+)$|(?= \D|$))/iu.exec(text);
  if (apart === null) return words;
  const [whole, name, letter, number, nextLetter = "", nextNumber = ""] = apart;
  // In `B 2 H 5`, H is no column, as those two cells are not in line.
  const isEnd = nextLetter === letter || nextNumber === number;
  return wordsOf(
    `${name}${letter}${number} ${nextLetter}${isEnd ? "" : " "}${nextNumber}${text.slice(whole.length)}`,
  );
}

/** A letter such as S or D is the ship's name if it comes before the cell, and a mark among bare numbers. */
function directionAmong(words: readonly string[]): number {
  const plain = words.findLastIndex((word) => stepOf(word) && /^([hv]|\w\w+)$/i.test(word));
  if (plain >= 0 || !words.some((word) => isPosition(word) || /\p{L}{3}/u.test(word))) return plain;
  const first = words.findIndex((word) => isPosition(word) || isNumber(word));
  return words.findLastIndex((word, at) => at > first && stepOf(word));
}

function stepOf(word: string): Step | undefined {
  return STEPS.find(([pattern]) => pattern.test(word))?.[1];
}

/** A column titled `horizontal` or `vertical` says yes or no. */
function stepUnder({ title = "", text }: Field): Step | undefined {
  const truth = /^(?:(true|yes|1)|false|no|0)$/i.exec(text);
  const asked = /(horizontal)$|vertical$/.exec(title);
  if (!truth || !asked) return stepOf(text);
  return stepOf(Boolean(truth[1]) === Boolean(asked[1]) ? "h" : "v");
}

function coordinateOf(text: string, axis: Coordinate["axis"]): Coordinate {
  if (/^\d/.test(text)) return { value: wholeNumber(text), isLetter: false, axis };
  return { value: parsePosition(`${text} 1`)?.column ?? Number.NaN, isLetter: true, axis };
}

function pointOf(position: string): Point {
  const { row, column } = parsePosition(position) ?? { row: Number.NaN, column: Number.NaN };
  return [
    { value: column, isLetter: true },
    { value: row + 1, isLetter: false },
  ];
}
