import type { Races } from "../../snakes/race.js";
import { Fragment, GameNumber, putInteger, RowBuffer } from "../csv/row-buffer.js";
import { type CsvStyle, type CsvValue, csvLine, csvTable } from "../csv/writer.js";

/** Spells the CSV of snakes and ladders: a row for each game, which ends with the run's settings. */
export class RacesWriter {
  readonly header: string;
  private readonly buffer = new RowBuffer();
  private readonly delimiter: Fragment;
  private readonly ending: Fragment;

  constructor(players: number, settings: Record<string, CsvValue>, style: CsvStyle) {
    const seats = Array.from({ length: players }, (_, seat) => `turns_${seat + 1}`);
    this.header = csvTable(["game", "winner", ...seats, ...Object.keys(settings)], [], style);
    this.delimiter = new Fragment(style.delimiter);
    this.ending = new Fragment(style.delimiter + csvLine(Object.values(settings), style));
  }

  /** The rows of the games from `first` on. Valid until the next call. */
  rows(first: number, { winners, turns }: Races): Uint8Array {
    const { buffer, delimiter, ending } = this;
    const view = buffer.begin(
      winners.length,
      2 + turns.length,
      (1 + turns.length) * delimiter.length + ending.length,
    );
    const game = new GameNumber();
    let end = 0;
    for (let at = 0; at < winners.length; at++) {
      game.set(first + at);
      end = game.put(view, end);
      end = delimiter.put(view, end);
      end = putInteger(view, end, winners[at] + 1);
      for (let seat = 0; seat < turns.length; seat++) {
        game.set(first + at);
        end = delimiter.put(view, end);
        end = putInteger(view, end, turns[seat][at]);
      }
      end = ending.put(view, end);
    }
    return buffer.bytes(end);
  }
}
