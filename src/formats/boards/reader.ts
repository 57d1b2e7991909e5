import { setImmediate } from "node:timers/promises";
import { plural } from "../../input/count.js";
import { InputError, quote } from "../../input/errors.js";
import { Grid } from "../../naval/grid.js";
import { PRACTICE_LAYOUT } from "../../naval/practice.js";
import { resolveRules } from "../../naval/rules.js";
import { inputName, STDIN } from "../input.js";
import { readText } from "../text-file.js";
import { arraysOf, hasArrays } from "./arrays.js";
import { type BoardSet, Collector, type Demands } from "./collector.js";
import { BoardProblem, type Drawing, GIVEN_WATER, isCell } from "./drawing.js";
import { gridsOf } from "./grids.js";
import { MAX_FILE_BYTES } from "./limits.js";
import type { Line } from "./lines.js";
import { drawList } from "./lists/draw.js";
import { couldBeList, isList, listsOf } from "./lists/text.js";
import { drawBoard } from "./writer.js";

export type { BoardSet, Demands };

export interface ReadOptions {
  /** A mark for water, besides the usual ones. */
  readonly water?: string;
  readonly signal?: AbortSignal;
  /** Hears how a file was read, where it could have been read otherwise. */
  readonly onNote?: (note: string) => void;
}

const PRACTICE = "practice";
const PAUSE_EVERY_MS = 50;

/** Reads board files, or the word `practice`, as one set of boards. */
export async function readBoards(
  paths: readonly string[],
  demands: Demands,
  options: ReadOptions = {},
): Promise<BoardSet> {
  if (paths.indexOf(STDIN) !== paths.lastIndexOf(STDIN))
    throw new InputError("--boards - is given twice: standard input can be read once");
  const set = new Collector(demands);
  for (const path of paths) {
    if (path === PRACTICE) addPractice(set);
    else
      await new BoardFile(inputName(path), set, options).read(
        await readText(path, MAX_FILE_BYTES, options.signal),
      );
  }
  return set.result();
}

function addPractice(set: Collector): void {
  const [drawing] = gridsOf(drawBoard(PRACTICE_LAYOUT, new Grid(10, 10)), () => {});
  try {
    set.add(drawing, "the practice board");
  } catch (error) {
    throw error instanceof BoardProblem ? new InputError(`the practice board: ${error.message}`) : error;
  }
}

/** Adds one file's boards to a set. */
class BoardFile {
  private boards = 0;
  /** A list is checked as a whole, so its problems have a line and no board number. */
  private numbered = true;

  constructor(
    private readonly name: string,
    private readonly set: Collector,
    private readonly options: ReadOptions,
  ) {}

  async read(text: string): Promise<void> {
    try {
      if (isList(text) || !(await this.readsAsDrawings(text))) await this.readLists(text);
    } catch (error) {
      if (!(error instanceof BoardProblem)) throw error;
      throw new InputError(
        this.asSpelled(
          `${this.name} line ${error.line}${this.numbered ? `, board ${this.boards + 1}` : ""}: ${error.message}`,
        ),
      );
    }
    if (this.boards > 0) return;
    throw new InputError(
      `${this.name} holds no board: draw one as rows of cells, with 0 or what --water names for water and a number for each ship, or list its ships, like Carrier B2 H`,
    );
  }

  /** False if it has no board as a drawing, and could have one as a list. */
  private async readsAsDrawings(text: string): Promise<boolean> {
    try {
      await this.readDrawings(text);
    } catch (error) {
      if (error instanceof BoardProblem && this.boards === 0 && couldBeList(text)) return false;
      throw error;
    }
    return this.boards > 0 || !couldBeList(text);
  }

  private async readDrawings(spelled: string): Promise<void> {
    const { water, onNote } = this.options;
    const text =
      water === undefined || isCell(water) ? spelled : spelled.replace(patternOf(water), GIVEN_WATER);
    const doubts = new Map<number, string>();
    const onDoubt = ({ line, text }: Line): void => void doubts.set(line, text);
    await this.add(hasArrays(text) ? arraysOf(text, onDoubt) : gridsOf(text, onDoubt), water);
    if (doubts.size === 0 || this.boards === 0) return;
    const [[line, first]] = doubts;
    const others = doubts.size > 1 ? `, with ${plural(doubts.size - 1, "more line")} like it` : "";
    onNote?.(
      this.asSpelled(
        `${this.name} line ${line}, ${quote(first.trim())}, was skipped though it could be a row${others}: mend a row, or put // before a title`,
      ),
    );
  }

  private async readLists(text: string): Promise<void> {
    const usual = resolveRules();
    const { size, fleet } = this.set;
    const rules = {
      ...(size?.value ?? usual),
      fleet: fleet?.value ?? usual.fleet,
      fleetIsKnown: fleet !== undefined,
    };
    this.numbered = false;
    const { drawings, how } = drawList(listsOf(text, rules.fleet.length), rules);
    await this.add(drawings);
    this.options.onNote?.(`${this.name} was read as a list of ships: ${how}`);
  }

  private async add(drawings: Iterable<Drawing>, water?: string): Promise<void> {
    let paused = performance.now();
    for (const drawing of drawings) {
      this.set.add(drawing, `board ${this.boards + 1} of ${this.name}`, water);
      this.boards++;
      if (performance.now() - paused < PAUSE_EVERY_MS) continue;
      await setImmediate();
      this.options.signal?.throwIfAborted();
      paused = performance.now();
    }
  }

  private asSpelled(message: string): string {
    return message.replaceAll(GIVEN_WATER, () => this.options.water ?? GIVEN_WATER);
  }
}

/** A sign is found anywhere, and a word or a number only whole. A number may have zeros for decimals. */
function patternOf(water: string): RegExp {
  const literal = water.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  if (!/[\p{L}\d]/u.test(water)) return new RegExp(literal, "gu");
  const decimals = /^-?\d+$/.test(water) ? "(\\.0*(e\\+00)?)?" : "";
  return new RegExp(`(?<![\\p{L}\\d.])${literal}${decimals}(?![\\p{L}\\d.])`, "gu");
}
