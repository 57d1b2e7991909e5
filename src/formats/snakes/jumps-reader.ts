import { InputError, quote } from "../../input/errors.js";
import type { Jump } from "../../snakes/track.js";
import { filled, wholeNumber } from "../csv/cells.js";
import { type Header, headerAboveNumbers, headerWithTitles } from "../csv/header.js";
import { readCsv, type TableReader } from "../csv/reader.js";
import { TableHead } from "../csv/table-head.js";
import { inputName } from "../input.js";

const TITLES = {
  from: ["from", "start", "source", "de", "départ", "depart"],
  to: ["to", "end", "destination", "à", "a", "vers", "arrivée", "arrivee"],
};
const MAX_BYTES = 1_000_000;

type Column = keyof typeof TITLES;

/** Reads a table of ladders and snakes. Whether they make a board is for the rules to say. */
export async function readJumps(path: string): Promise<Jump[]> {
  const jumps: Jump[] = [];
  const begin = (head: readonly string[]): TableReader => {
    const { header, from, to } = columnsIn(head, inputName(path));
    const take = (cells: readonly string[]): void => {
      jumps.push([cellIn(cells[from], "from"), cellIn(cells[to], "to")]);
    };
    return { header, keys: [from, to], take };
  };
  await readCsv(path, begin, { maxBytes: MAX_BYTES });
  return jumps;
}

/** Two columns under any other titles, or none, are from and to. */
function columnsIn(head: readonly string[], name: string): { header: Header } & Record<Column, number> {
  const header = headerWithTitles(head, [TITLES.from, TITLES.to]);
  if (header) {
    const table = new TableHead(name, header);
    return { header, from: table.columnTitled(TITLES.from), to: table.columnTitled(TITLES.to) };
  }
  const other = headerAboveNumbers(head);
  if (other?.sample.some((cells) => filled(cells).length === 2)) return { header: other, from: 0, to: 1 };
  const empty = head.every((line) => line.trim() === "");
  throw new InputError(
    `${name} ${empty ? "is empty" : "has no header"}: it needs columns titled from and to`,
  );
}

function cellIn(text: string | undefined, column: Column): number {
  const cell = wholeNumber(text);
  if (Number.isSafeInteger(cell)) return cell;
  throw new InputError(`"${column}" is ${quote(text ?? "")}, not a cell of the board: write a row like 16,6`);
}
