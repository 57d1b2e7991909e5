// Turns a run's games into the rows of its file. In a long run the workers' threads spell them, and this one only
// writes their bytes. That is a step after playing, since a game's rows are those of all its series, and where a
// series or the run ends is known only in the order of the games. A queue's rows are spelled on its coordinator's
// threads, since their text would take longer to receive than to spell.

import { newColumn, withColumnsIn } from "../base/memory.js";
import type { Block, Columns, GamesFormat } from "../formats/games-file.js";
import { COLUMN_TYPES, mapColumns } from "../formats/games-file.js";
import type { Output } from "../formats/output.js";
import type { ResultsRecipe } from "../formats/results/writer.js";
import { ResultsFormat, spellerOf } from "../formats/results/writer.js";
import { GAME_BYTES } from "../hosts/scores.js";
import type { Handler, Task, Thread } from "../hosts/threads.js";
import { bundled } from "../hosts/threads.js";

/** Few enough that their text stays in the processor's cache until it is written. Fewer do not repay a message. */
const ROWS_HERE = 8192;
const PAGE_BYTES = 3 << 20;
/** Enough to keep a file busy, though each waits for its thread to finish a chunk. */
const PAGES = 12;

interface SpellingJob {
  readonly recipe: ResultsRecipe;
  readonly text: SharedArrayBuffer;
}

/** Some games, and where in the text their rows go. */
interface Spelling extends Block {
  readonly start: number;
}

/** The memory in which some games go to a thread, and their rows come back. */
interface Page {
  readonly columns: SharedArrayBuffer;
  readonly start: number;
}

/** Writes blocks of games in the order in which they are added. */
export class RowWriter {
  private readonly task: Task<SpellingJob> | undefined;
  private readonly gamesPerPage: number = 0;
  private readonly free: Page[] = [];
  /** For each page in use, oldest first: settles once it is written. */
  private readonly writing: Promise<void>[] = [];
  private turn = 0;

  constructor(
    private readonly output: Output,
    private readonly format: GamesFormat,
    private readonly threads: readonly Thread[] = [],
  ) {
    if (threads.length === 0 || !(format instanceof ResultsFormat)) return;
    this.gamesPerPage = format.gamesIn(PAGE_BYTES);
    const job = { recipe: format.recipe, text: new SharedArrayBuffer(PAGES * PAGE_BYTES) };
    const columnBytes = (this.gamesPerPage + 8) * format.names.bytes.length * GAME_BYTES;
    this.task = { module: bundled("rows"), job };
    for (let page = PAGES - 1; page >= 0; page--)
      this.free.push({ columns: new SharedArrayBuffer(columnBytes), start: page * PAGE_BYTES });
  }

  /** It may resolve before the rows are written, but no longer needs the block. A failure then shows in a later call. */
  async add(block: Block): Promise<void> {
    const { task, gamesPerPage } = this;
    if (task && gamesPerPage > 0 && block.count * block.scores.length >= ROWS_HERE) {
      for (const piece of inPieces(block, gamesPerPage)) await this.send(task, piece);
      return;
    }
    await this.writing.at(-1);
    for (const piece of inPieces(block, Math.ceil(ROWS_HERE / block.scores.length)))
      await this.output.write(this.format.rows(piece));
  }

  /** Waits until all that was added is written. */
  async close(): Promise<void> {
    try {
      await this.writing.at(-1);
    } finally {
      for (const thread of this.threads) if (this.task) thread.forget(this.task);
    }
  }

  private async send(task: Task<SpellingJob>, block: Block): Promise<void> {
    if (this.free.length === 0) await this.writing[0];
    const page = this.free.pop() as Page;
    const { start } = page;
    const scores = withColumnsIn(page.columns, () => block.scores.map(copyOf));
    const thread = this.threads[this.turn++ % this.threads.length];
    const spelled = thread.run<number>(task, { ...block, scores, start } satisfies Spelling);
    const written = Promise.all([spelled, this.writing.at(-1)]).then(async ([end]) => {
      await this.output.write(new Uint8Array(task.job.text, start, end - start));
      this.writing.shift();
      this.free.push(page);
    });
    written.catch(() => {});
    this.writing.push(written);
  }
}

/** As few as can be, and of about one size. */
function* inPieces({ group, first, count, scores }: Block, most: number): Generator<Block> {
  const games = Math.ceil(count / Math.ceil(count / most));
  for (let from = 0; from < count; from += games) {
    const to = Math.min(count, from + games);
    const parts = scores.map((one) => mapColumns([one], (name) => one[name]?.subarray(from, to)));
    yield { group, first: first + from, count: to - from, scores: parts };
  }
}

function copyOf(columns: Columns): Columns {
  return mapColumns([columns], (name) => {
    const copy = newColumn<NonNullable<Columns[typeof name]>>(COLUMN_TYPES[name], columns.shots.length);
    copy.set(columns[name] ?? []);
    return copy;
  });
}

/** How a thread spells rows. It replies with where they end. */
export async function prepare({ recipe, text }: SpellingJob): Promise<Handler<Spelling, number>> {
  const spell = spellerOf(new ResultsFormat(...recipe), text);
  return (games) => spell(games, games.start);
}
