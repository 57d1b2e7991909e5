import { realpathSync } from "node:fs";
import { GameStore } from "../../analysis/game-store.js";
import { Tally } from "../../analysis/tally.js";
import { type RowOwner, type RowSink, readResults } from "../../formats/results-reader.js";
import { MAX_STRATEGIES } from "../../hosts/entrant.js";
import { plural } from "../../input/count.js";
import { InputError, quote } from "../../input/errors.js";

/** One strategy's rows, from one seed, in one file. */
export interface Series extends RowOwner {
  readonly file: string;
  /** Rows that name their boards are kept by game. The others can only be added up. */
  readonly games: GameStore;
  readonly tally: Tally;
}

const packRow = (shots: number, result: number): number => shots | (result << 16);
export const shotsOf = (row: number): number => row & 0xffff;
export const resultOf = (row: number): number => row >> 16;

/** A store of far-flung game numbers is mostly empty. Past this size, it must hold a game in every 64 bytes. */
const SCATTERED_BYTES = 20_000_000;

/** Reads every file, and refuses rows that were played under different rules or placements. */
export async function readSeries(
  files: readonly string[],
  notes: string[],
  signal?: AbortSignal,
): Promise<Series[]> {
  const all: Series[] = [];
  const paths = new Map<string, string>();
  for (const file of files) {
    const inFile = new Map<string, RowSink>();
    let repeats = 0;
    const sinkFor = (owner: RowOwner): RowSink => {
      const key = JSON.stringify(owner);
      const sink = inFile.get(key) ?? sinkInto(addSeries(all, owner, file), () => repeats++);
      inFile.set(key, sink);
      if (inFile.size > MAX_STRATEGIES) {
        throw new InputError(
          `the file has over ${MAX_STRATEGIES} strategies and seeds: check its columns, or split it`,
        );
      }
      return sink;
    };
    const { doubtfulEnd } = await readResults(file, sinkFor, signal);
    const path = file.startsWith("/dev/") ? file : realpathSync(file);
    if (paths.has(path)) throw new InputError(`${file} is given twice: name each file once`);
    paths.set(path, file);
    if (repeats > 0) notes.push(`${file} repeats ${plural(repeats, "row")}; each game is counted once.`);
    if (doubtfulEnd)
      notes.push(`${file} does not end with a line break; check that its last number is whole.`);
  }
  return all;
}

function addSeries(all: Series[], owner: RowOwner, file: string): Series {
  for (const setting of ["rules", "placement"] as const) {
    const other = all.find((series) => series[setting] !== null);
    if (other && owner[setting] !== null && owner[setting] !== other[setting]) {
      throw new InputError(
        `these games have ${setting} ${owner[setting]}, but those in ${other.file} have ${setting} ${other[setting]}: ` +
          `compare runs that were played with the same ${setting}`,
      );
    }
  }
  all.push({ ...owner, file, games: new GameStore(), tally: new Tally(owner.strategy) });
  return all[all.length - 1];
}

function sinkInto({ games, tally, strategy }: Series, onRepeat: () => void): RowSink {
  return (game, shots, result) => {
    if (game < 0) return tally.add(shots, result);
    const earlier = games.add(game, packRow(shots, result));
    if (earlier === packRow(shots, result)) {
      onRepeat();
    } else if (earlier !== 0) {
      throw new InputError(
        `${quote(strategy)} has two different results for game ${game}: keep each run in its own file`,
      );
    } else if (games.bytes > SCATTERED_BYTES && games.bytes > 64 * games.size) {
      throw new InputError(
        "the game numbers are too scattered to pair: remove the game column to compare unpaired",
      );
    }
  };
}
