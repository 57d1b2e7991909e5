import type { OptionsOf } from "../../base/options.js";
import { AMOUNT, type Controls, under } from "../../base/options.js";
import type { Chunk, Range } from "../../base/range.js";
import { parseCount } from "../../base/values.js";
import { drawBoard, maxBoards } from "../../formats/boards/writer.js";
import { checkOutputs, formatWarning, openOutput } from "../../formats/output.js";
import { type Games, setUpBoard } from "../../hosts/host.js";
import { Pool } from "../../hosts/pool.js";
import { bundled, type Handler } from "../../hosts/threads.js";
import type { Layout } from "../../naval/board.js";
import type { Grid } from "../../naval/grid.js";
import { compile, resolveRules } from "../../naval/rules.js";
import { BATCH_OPTIONS, GAME_OPTIONS } from "../../runs/options.js";
import { inputsOf, type Plan, planRun } from "../../runs/plan.js";
import { playTask, timedChunk } from "../../runs/runner.js";
import { playSchedule } from "../../runs/schedule.js";
import type { LayoutsOptions, SampleSummary } from "./layouts.js";

/** What a sample adds to the options of `layouts`. */
export const SAMPLE_OPTIONS = under("Samples", {
  sample: {
    kind: AMOUNT,
    flag: "--sample <N>",
    help: "write N random boards for --boards, in place of counting",
  },
  placement: GAME_OPTIONS.placement,
  firstGame: BATCH_OPTIONS.firstGame,
});

export type SampleOptions = Omit<LayoutsOptions, "games"> &
  OptionsOf<typeof SAMPLE_OPTIONS, "sample"> & { output: string };

/** Writes the boards that `simulate` plays on in matches of one game, as a file that `boards` reads back. */
export async function sampleBoards(options: SampleOptions): Promise<SampleSummary> {
  const boards = parseCount("--sample", options.sample, 1, maxBoards(resolveRules(options)));
  const plan = await planRun({ ...options, games: boards, match: 1, strategies: ["random"] });
  const { settings, range } = plan;
  checkOutputs({ "--output": options.output }, () => options.force, inputsOf(plan));
  const warning = formatWarning("--output", options.output, "text");
  if (warning) plan.warn(warning);

  let title = `# rules ${settings.rules}, placement ${settings.placement}, seed ${plainSeed(settings.seed)}\n`;
  const output = await openOutput(options.output);
  try {
    await (plan.games.placer ? placeAll : dealAll)(plan, options, async (text) => {
      if (text === "") return;
      await output.write(title + text);
      title = "";
    });
  } finally {
    output.close();
  }
  return { version: 1, ...settings, boards, firstGame: range.first };
}

/** With escapes, so that no seed can break its line, or pass for the start of an array. */
function plainSeed(seed: string): string {
  return seed.replace(/[\p{Cc}[\\]/gu, (mark) => `\\x${mark.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

const CHUNK_BOARDS = 1000;

async function dealAll(
  plan: Plan,
  controls: Controls,
  write: (text: string) => Promise<void>,
): Promise<void> {
  const task = {
    module: bundled("sample"),
    job: plan.games,
    prepare,
    chunkGames: CHUNK_BOARDS,
    gameBytes: 0,
    microseconds: 20,
  };
  for await (const { text } of playTask(task, plan, controls)) await write(text);
}

export async function prepare(games: Games): Promise<Handler<Range, Chunk & { text: string }>> {
  const { referee, deal } = setUpBoard(games);
  const { board } = referee;
  const draw = (game: number): string => {
    deal(game);
    return drawGame(game, board.layout(), board.grid);
  };
  return (range) =>
    timedChunk(range, () => ({
      text: Array.from({ length: range.count }, (_, at) => draw(range.first + at)).join(""),
    }));
}

/** A placer's boards come from games, which the plan's shooter plays. */
async function placeAll(
  plan: Plan,
  controls: Controls,
  write: (text: string) => Promise<void>,
): Promise<void> {
  const { grid } = compile(plan.games.rules);
  const series = [{ shooter: plan.entrants[0], games: { ...plan.games, record: "shots" as const } }];
  await Pool.use(plan, undefined, (pool) =>
    playSchedule(pool, [{ series, range: plan.range }], {
      ...controls,
      fold: ({ first, scores: [{ records }] }) =>
        write(records.map(({ layout }, at) => drawGame(first + at, layout as Layout, grid)).join("")),
    }),
  );
}

function drawGame(game: number, layout: Layout, grid: Grid): string {
  return `\n# game ${game}\n${drawBoard(layout, grid)}`;
}
