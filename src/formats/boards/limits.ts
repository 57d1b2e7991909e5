import { formatCount } from "../../input/count.js";
import { BoardProblem } from "./problem.js";

export const MAX_FILE_BYTES = 100e6;

/** Every worker holds a copy of a run's boards for each strategy. */
export const MAX_BOARDS = 100_000;
const MAX_CELLS = 10_000_000;
/** A list is held whole, since any of its ships may show how its cells are numbered. */
export const MAX_LISTED_SHIPS = 500_000;
const MAX_GAP = 100_000;

/** The most boards of a size that one run takes, and so that one sample holds. */
export function maxBoards({ width, height }: { width: number; height: number }): number {
  return Math.min(MAX_BOARDS, Math.floor(MAX_CELLS / (width * height)));
}

/** A big file of another kind, such as results, is refused without being read to its end. */
export function checkGap(since: number, line: number): void {
  if (line - since <= MAX_GAP) return;
  const cause = `${formatCount(MAX_GAP)} lines have gone by with no board`;
  throw new BoardProblem(line, `${cause}: check that this is the right file`);
}
