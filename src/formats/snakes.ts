import { InputError, quote } from "../base/errors.js";
import type { Races } from "../games/snakes/race.js";
import type { Jump } from "../games/snakes/track.js";
import { Fragments, GameNumber, putInteger, RowBuffer } from "./csv/row-buffer.js";
import { filled, titleOf, wholeNumber } from "./csv/rows.js";
import { type Header, headerAboveNumbers, headerWithTitles, readCsv, type TableReader } from "./csv/table.js";
import { type CsvStyle, type CsvValue, csvLine, csvTable } from "./csv/writer.js";
import { inputName } from "./files.js";

/** A title names a column if it has one of these words, as `start_cell` and `Case d'arrivée` do. */
const TITLES = {
  from: /\b(from|start(s|ing)?|begin(ning)?|source|src|origine?|depart|debut|depuis|entry|entree)\b|^de$/,
  to: /\b(to|end(s|ing)?|finish|destination|dest|dst|target|arrival|arrivee|fin|vers|cible|exit|sortie)\b|^a$/,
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

/** Titles are obeyed. Only two columns with no titles at all are taken as from and to. */
function columnsIn(head: readonly string[], name: string): { header: Header } & Record<Column, number> {
  const cells = head.flatMap((line) => [/[;\t|,]/, /\s+/].flatMap((delimiter) => line.split(delimiter)));
  const titlesFor = (column: Column): string[] =>
    cells.filter((cell) => columnOf(cell) === column).map((cell) => titleOf(cell));
  const header = headerWithTitles(head, [titlesFor("from"), titlesFor("to")]) ?? headerAboveNumbers(head);
  const fix = "it needs one column titled from and one titled to";
  if (!header) throw new InputError(`${name} ${head.join("").trim() ? "has no header" : "is empty"}: ${fix}`);
  const { titles, sample, linesAbove } = header;
  const [from, to] = (["from", "to"] as const).map((column) => {
    const named = [...titles.keys()].filter((at) => columnOf(titles[at]) === column);
    // Beside `to`, a column like `to do` is something else.
    const bare = named.filter((at) => !titleOf(titles[at]).includes(" "));
    return bare.length > 0 ? bare : named;
  });
  if (from.length === 1 && to.length === 1) return { header, from: from[0], to: to[0] };
  const isPair = sample.some((row) => filled(row).length === 2);
  // pandas titles the columns that have no names 0 and 1.
  if (isPair && titles.every((title, at) => title.trim() === "" || title === `${at}`)) {
    // Titles that are not split like the rows are titles all the same.
    const above = head.slice(0, linesAbove).findLast((line) => /\p{L}/u.test(line)) ?? "";
    const said = above.split(/[^\p{L}]+/u).flatMap((word) => columnOf(word) ?? []);
    if (said[0] !== "to" || !said.includes("from")) return { header, from: 0, to: 1 };
  }
  if (!header.titled) throw new InputError(`${name} has no header: ${fix}`);
  const found = filled(titles)
    .map((title) => quote(title))
    .join(", ");
  throw new InputError(
    `${name} line ${linesAbove}: the titles ${found} do not say which way a jump goes: ${fix}`,
  );
}

function columnOf(title: string): Column | undefined {
  const words = titleOf(title).normalize("NFD").replace(/\p{M}/gu, "");
  const [isFrom, isTo] = [TITLES.from.test(words), TITLES.to.test(words)];
  if (isFrom === isTo) return undefined;
  return isFrom ? "from" : "to";
}

function cellIn(text: string | undefined, column: Column): number {
  const cell = wholeNumber(text);
  if (Number.isSafeInteger(cell)) return cell;
  throw new InputError(`"${column}" is ${quote(text ?? "")}, not a cell of the board: write a row like 16,6`);
}

/** Spells the CSV of snakes and ladders: a row for each game, which ends with the run's settings. */
export class RacesWriter {
  readonly header: string;
  private readonly buffer = new RowBuffer();
  private readonly delimiter: Fragments;
  private readonly ending: Fragments;

  constructor(players: number, settings: Record<string, CsvValue>, style: CsvStyle) {
    const seats = Array.from({ length: players }, (_, seat) => `turns_${seat + 1}`);
    this.header = csvTable(["game", "winner", ...seats, ...Object.keys(settings)], [], style);
    this.delimiter = new Fragments([style.delimiter]);
    this.ending = new Fragments([style.delimiter + csvLine(Object.values(settings), style)]);
  }

  /** The rows of the games from `first` on. Valid until the next call. */
  rows(first: number, { winners, turns }: Races): Uint8Array {
    const { buffer, delimiter, ending } = this;
    const view = buffer.begin(
      winners.length,
      2 + turns.length,
      (1 + turns.length) * delimiter.longest + ending.longest,
    );
    const game = new GameNumber();
    let end = 0;
    for (let at = 0; at < winners.length; at++) {
      game.set(first + at);
      end = game.put(view, end);
      end = delimiter.put(view, end);
      end = putInteger(view, end, winners[at] + 1);
      for (let seat = 0; seat < turns.length; seat++) {
        end = delimiter.put(view, end);
        end = putInteger(view, end, turns[seat][at]);
      }
      end = ending.put(view, end);
    }
    return buffer.bytes(end);
  }
}
