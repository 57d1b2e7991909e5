import { bundled } from "../../batch/bundled.js";
import { type RangeTask, timedChunk } from "../../batch/play-task.js";
import type { Range } from "../../batch/range.js";
import type { Chunk } from "../../batch/runner.js";
import type { Handler } from "../../batch/task.js";
import { newColumn } from "../../memory/columns.js";
import { Board } from "../../naval/board.js";
import { boardStream } from "../../naval/dealer.js";
import { retryLoop } from "../../naval/placement.js";
import type { Rules } from "../../naval/rules.js";

interface RetryJob {
  readonly rules: Rules;
  readonly seed: string;
}

export interface RetryChunk extends Chunk {
  /** For each cell, how many of these boards have a ship on it. */
  readonly covering: Int32Array;
  /** Board by board, the attempts of each ship. */
  readonly attempts: Int32Array;
}

const CHUNK_BOARDS = 32_768;

export function retryTask(job: RetryJob, microseconds: number): RangeTask<RetryJob, RetryChunk> {
  return { module: bundled("retry"), job, prepare, chunkGames: CHUNK_BOARDS, microseconds };
}

/** Readies this thread to lay ranges of boards with the retry loop: those that `simulate` plays on. */
export async function prepare({ rules, seed }: RetryJob): Promise<Handler<Range, RetryChunk>> {
  const board = new Board(rules);
  const { marks } = board;
  const stream = boardStream(seed);
  const ships = rules.fleet.length;
  const attemptsByShip = new Float64Array(ships);
  const place = retryLoop(board, stream, attemptsByShip);
  const lay = ({ first, count }: Range): Omit<RetryChunk, keyof Chunk> => {
    const covering = new Int32Array(marks.length);
    const attempts = newColumn(Int32Array, count * ships);
    for (let at = 0; at < count; at++) {
      stream.startGame(first + at);
      place();
      // A mark is under 128, so this adds 1 for a ship and 0 for water, with no branch.
      for (let cell = 0; cell < marks.length; cell++) covering[cell] += (marks[cell] + 127) >> 7;
      for (let ship = 0; ship < ships; ship++) {
        attempts[at * ships + ship] = attemptsByShip[ship];
        attemptsByShip[ship] = 0;
      }
    }
    return { covering, attempts };
  };
  return (range) => timedChunk(range, () => lay(range));
}
