// What the text of a cell means.
import { MAX_SHIPS } from "../../naval/rules.js";

export const WATER = "";
/** What a `--water` mark that is no cell is replaced with, so that its rows are known as rows. */
export const GIVEN_WATER = "≈";

const WATERS = ["", GIVEN_WATER, ..."0.~-Ww_·–", "null", "None", "false", "False", "FALSE"];
const MARKS = new Map<string, string>([
  ...WATERS.map((text) => [text, WATER] as const),
  ...["true", "True", "TRUE"].map((text) => [text, "X"] as const),
  ...[..."123456789#*@■█"].map((text) => [text, text] as const),
]);

/** The ship's mark that a cell holds, or `WATER`, or `undefined` if it is no cell at all. */
export function markOf(cell: string): string | undefined {
  const known = MARKS.get(cell);
  if (known !== undefined) return known;
  if (cell.length === 1) return /\p{L}/u.test(cell) ? cell : undefined;
  // Spreadsheets and numeric libraries write 3 as 3.0, 3,00 or 3.000e+00.
  if (!/^(0|[1-9]\d{0,2})([.,]0*)?(e\+?00)?$|^\d\.\d+e\+0[12]$/i.test(cell)) return undefined;
  const number = Number(cell.replace(",", "."));
  if (!Number.isInteger(number) || number > MAX_SHIPS) return undefined;
  return number === 0 ? WATER : String(number);
}

export function isCell(text: string): boolean {
  return markOf(text) !== undefined;
}

export function isWater(text: string): boolean {
  return markOf(text) === WATER;
}

/** Whether some text reads as a word. Ships' letters, such as `WWPPPW`, repeat too much for that. */
export function isWord(text: string): boolean {
  if (isCell(text)) return false;
  const letters = text.match(/\p{L}/gu) ?? [];
  const different = new Set(letters).size;
  return isCapitalised(text) || (different >= 2 && 2 * different > letters.length);
}

/** As `Board` is, and neither `Wab` with its water nor `Ccc`, which is two ships. */
export function isCapitalised(text: string): boolean {
  return /(?!W)\p{Lu}(\p{Ll})(?!\1)\p{Ll}/u.test(text);
}
