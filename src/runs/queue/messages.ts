import { bitsIn } from "../../analysis/tally.js";
import type { Range } from "../../base/range.js";
import type { Columns } from "../../formats/games-file.js";
import { COLUMN_TYPES, mapColumns, ofPlacer, ofShooter } from "../../formats/games-file.js";
import type { Scores } from "../../hosts/scores.js";
import { emptyScores } from "../../hosts/scores.js";
import { CONCEDED } from "../../naval/referee.js";
import type { Group, Played, Schedule } from "../executor.js";
import { mostGamesOf } from "../executor.js";

/** What a worker says of itself, at each heartbeat. Workers of every version must write these fields. */
export interface WorkerStatus {
  readonly name: string;
  /** Counts its heartbeats. */
  readonly beat: number;
  /** 0 until it is ready, and once it is turned away. */
  readonly concurrency: number;
  readonly refusal?: string;
}

/** A chunk to play. `skipped` are the indexes of its group's series that have failed. */
export interface Order extends Range {
  readonly group: number;
  readonly skipped: readonly number[];
}

/** Twice a local chunk's, since a job costs the two sides some milliseconds. */
const MAX_CHUNK_ROWS = 524_288;

/** The most games in an order. */
export function mostOrdered(group: Group): number {
  return mostGamesOf(group, MAX_CHUNK_ROWS);
}

/** Where a column starts among a reply's bytes, and how many each game has there. */
interface SentColumn {
  readonly start: number;
  readonly width: number;
}

/** A line of JSON, then the columns' bytes. Most columns need one byte a game, or none. */
export function encodeReply(played: Played): Buffer {
  const columns: Uint8Array[] = [];
  let end = 0;
  const line = JSON.stringify(played, (_, value) => {
    if (!ArrayBuffer.isView(value)) return value;
    const bytes = narrowed(value as Int32Array);
    columns.push(bytes);
    end += bytes.length;
    return { start: end - bytes.length, width: bytes.length / played.count } satisfies SentColumn;
  });
  return Buffer.concat([Buffer.from(`${line}\n`), ...columns]);
}

/** By the width of a column's values, the bits of a word that one byte each cannot hold. */
const HIGH_BITS: Readonly<Record<number, number>> = { 1: 0, 2: 0xff00ff00, 4: 0xffffff00 };

function narrowed(column: Int32Array): Uint8Array {
  const bytes = new Uint8Array(column.buffer, column.byteOffset, column.byteLength);
  const bits = bitsIn(bytes);
  if (bits === 0) return new Uint8Array();
  return (bits & HIGH_BITS[column.BYTES_PER_ELEMENT]) === 0 ? new Uint8Array(column) : bytes;
}

/** `undefined` for anything that is not a whole reply for one of the schedule's groups. */
export function decodeReply(message: Buffer, schedule: Schedule): Played | undefined {
  try {
    const lineEnd = message.indexOf("\n");
    const reply = JSON.parse(message.toString("utf8", 0, lineEnd));
    const scores: Scores[] = reply.scores.map((one: Record<string, SentColumn>) => {
      const columns = mapColumns([emptyScores(0), one as unknown as Columns], (name) => {
        const { start, width } = one[name];
        const type = COLUMN_TYPES[name];
        const bytes = message.subarray(lineEnd + 1 + start).subarray(0, reply.count * width);
        const column =
          width === 0
            ? new type(reply.count)
            : width === 1
              ? new type(bytes)
              : new type(new Uint8Array(bytes).buffer);
        if (column.length !== reply.count) throw new RangeError("a column is cut short");
        return column;
      });
      return { ...one, ...columns };
    });
    const { series } = schedule[reply.group];
    const isKnown = (code: number): boolean =>
      (series[0].games.contest ? Math.max(ofShooter(code), ofPlacer(code)) : code) <= CONCEDED;
    const isWhole =
      scores.length === series.length &&
      scores.every(({ results }) => bitsIn(results) === 0 || results.every(isKnown));
    return isWhole && reply.seconds >= 0 ? { ...reply, scores } : undefined;
  } catch {
    return undefined;
  }
}
