import { createReadStream } from "node:fs";
import { InputError, quote } from "../input/errors.js";
import { FORFEITS, type Forfeit } from "../naval/result.js";
import { MAX_ROW_LENGTH, rowsOf } from "./csv/rows.js";
import { DUELS_HEADER, type Duel, type DuelsWriter, type Seat } from "./duels-csv.js";

/** A whole match that a file already holds, and the byte at which it ends. */
export interface StoredMatch {
  readonly pair: number;
  readonly duels: readonly Duel[];
  readonly end: number;
}

/** Gives the duel that these seats make. */
type Judge = (pair: number, number: number, seats: Duel["seats"]) => Duel;

/**
 * Reads back what a tournament has written so far. To be continued byte for byte, each row must be the one that
 * the writer would have written. Anything else is refused with its cause, and a torn last match is left out.
 */
export async function* storedDuels(
  path: string,
  writer: DuelsWriter,
  { duels: each, match }: { duels: number; match: number },
  judge: Judge,
): AsyncGenerator<StoredMatch> {
  const { header, ending, delimiter } = writer;
  const refusal = (line: number, cause: string): InputError =>
    new InputError(
      `cannot resume ${path} line ${line}: ${cause}; use the players and options that wrote it, or another --output`,
    );
  const fault = `${delimiter}(${FORFEITS.join("|")})?`;
  const shots = `${delimiter}([1-9]\\d{0,4})?`;
  const results = new RegExp(`${shots.repeat(2)}${fault.repeat(4)}$`);

  let [text, end, read] = ["", 0, 0];
  let duels: Duel[] = [];
  /** The next duel with these results, and its row. */
  const next = (seats: Duel["seats"]): [Duel, string] => {
    const pair = Math.floor(read / each);
    if (pair === writer.pairs) throw refusal(read + 2, "it has more duels than this run");
    const duel = judge(pair, read % each, seats);
    return [duel, writer.row(pair, duel)];
  };
  const mismatch = (): InputError => refusal(read + 2, difference(text, next(seatsOf([]))[1], delimiter));

  for await (const piece of createReadStream(path, "utf8")) {
    // After a power cut, a file may end in zeros where its last rows should be.
    text += /^\0*$/.test(piece) ? "\0" : piece;
    if (end === 0) {
      if (!header.startsWith(text.slice(0, header.length).replace(/\0+$/, "")))
        throw refusal(1, "its header is not that of a tournament's file in this --csv-style");
      if (!text.startsWith(header)) continue;
      [text, end] = [text.slice(header.length), Buffer.byteLength(header)];
    }
    for (let at = text.indexOf(ending); at >= 0; at = text.indexOf(ending)) {
      const found = results.exec(text.slice(0, at));
      const [duel, row] = next(seatsOf(found ?? []));
      if (!found || !text.startsWith(row)) throw mismatch();
      text = text.slice(row.length);
      end += Buffer.byteLength(row);
      duels.push(duel);
      if (++read % match > 0) continue;
      yield { pair: Math.floor((read - 1) / each), duels, end };
      duels = [];
    }
    if (text.length > MAX_ROW_LENGTH) throw mismatch();
  }
  if (end > 0 && rowsOf(text, delimiter).length > 1) throw mismatch();
}

function seatsOf([, aShots, bShots, ...faults]: readonly (string | undefined)[]): Duel["seats"] {
  const seat = (shots: string | undefined, from: number): Seat => ({
    shots: shots === undefined ? null : Number(shots),
    shooterFault: (faults[from] ?? null) as Forfeit | null,
    placerFault: (faults[from + 1] ?? null) as Forfeit | null,
  });
  return [seat(aShots, 0), seat(bShots, 2)];
}

/** Says which cell of the row that did not match is another run's. */
function difference(text: string, expectedRow: string, delimiter: string): string {
  const [found = []] = rowsOf(text.slice(0, MAX_ROW_LENGTH), delimiter);
  const [expected] = rowsOf(expectedRow, delimiter);
  for (const title of found.length === expected.length
    ? ["seed", "placement", "rules", "duel", "a", "b"]
    : []) {
    const at = DUELS_HEADER.indexOf(title);
    if (found[at] === expected[at]) continue;
    if (title === "duel" && [found[at], expected[at]].includes("0")) return "it was played with another -n";
    const what = title.length === 1 ? "the player" : title;
    return `it has ${what} ${quote(found[at])} where this run has ${quote(expected[at])}`;
  }
  return "the row was edited or damaged";
}
