import { resolveRange } from "../batch/range.js";
import { type Chunk, type Controls, type Executor, playInOrder } from "../batch/runner.js";
import { CHUNK_SECONDS, Workers } from "../batch/workers.js";
import { maxBoards } from "../formats/boards/limits.js";
import { drawBoard } from "../formats/boards/writer.js";
import { checkOutputs, formatWarning, openOutput } from "../formats/output.js";
import { setUpBoard } from "../hosts/job.js";
import { parseCount } from "../input/count.js";
import { declareOptions, under, type WarningOption } from "../input/options.js";
import { resolveSeed } from "../random/seed.js";
import { type GameOptions, resolveGames } from "../runs/games.js";
import type { SampleSummary } from "../studies/layouts/summary.js";
import type { LayoutsOptions } from "./layouts.js";
import { BATCH_OPTIONS, GAME_OPTIONS } from "./option-groups.js";
import { warnerOf } from "./options.js";

export interface SampleOptions
  extends Omit<GameOptions, "boards" | "water" | "match">,
    Controls,
    WarningOption {
  /** How many boards to write. */
  sample: number | string;
  /** The file to write them to, or `"-"` for standard output. */
  output: string;
  seed?: string | number;
  /** The number of the game whose board comes first: 0 by default. */
  firstGame?: number | string;
  /** Allows an existing file to be replaced. */
  force?: boolean;
}

/** What a sample adds to the options of `layouts`. */
export const SAMPLE_OPTIONS = declareOptions<Omit<SampleOptions, keyof LayoutsOptions>>()(
  under("Samples", {
    sample: { flag: "--sample <N>", help: "count nothing, and write N boards that --boards reads back" },
    placement: GAME_OPTIONS.placement,
    firstGame: BATCH_OPTIONS.firstGame,
  }),
);

const CHUNK_BOARDS = 1000;

/** Writes the boards that `simulate` plays on with the same options, as a file that `boards` reads back. */
export async function sampleBoards(options: SampleOptions): Promise<SampleSummary> {
  const { games, settings } = await resolveGames(options, resolveSeed(options.seed ?? "1"));
  const boards = parseCount("--sample", options.sample, 1, maxBoards(games.rules));
  const range = resolveRange({ games: boards, firstGame: options.firstGame });
  checkOutputs({ "--output": options.output }, () => options.force);
  const warning = formatWarning("--output", options.output, "text");
  if (warning) warnerOf(options)(warning);

  const { referee, deal } = setUpBoard(games);
  const { board } = referee;
  const workers = new Workers(1);
  const draw = (game: number): string => {
    deal(game);
    return `\n# game ${game}\n${drawBoard(board.layout(), board.grid)}`;
  };
  const executor: Executor<Chunk & { text: string }> = {
    slots: 1,
    chunkSeconds: CHUNK_SECONDS,
    chunkGames: CHUNK_BOARDS,
    play: (part) =>
      workers.inline(({ first, count }) => {
        const began = performance.now();
        const text = Array.from({ length: count }, (_, at) => draw(first + at)).join("");
        return { first, count, text, seconds: (performance.now() - began) / 1000 };
      }, part),
  };

  let title = `# rules ${settings.rules}, placement ${settings.placement}, seed ${plainSeed(settings.seed)}\n`;
  const output = await openOutput(options.output);
  try {
    for await (const { text } of playInOrder(executor, range, options)) {
      await output.write(title + text);
      title = "";
    }
  } finally {
    output.close();
    await workers.close();
  }
  return { version: 1, ...settings, boards, firstGame: range.first };
}

/** With escapes, so that no seed can break its line, or pass for the start of an array. */
function plainSeed(seed: string): string {
  return seed.replace(/[\p{Cc}[\\]/gu, (mark) => `\\x${mark.charCodeAt(0).toString(16).padStart(2, "0")}`);
}
