import { bundled } from "../../batch/bundled.js";
import { playTask, timedChunk } from "../../batch/play-task.js";
import type { Range } from "../../batch/range.js";
import { type Chunk, type Controls, playInOrder, unlessAborted } from "../../batch/runner.js";
import type { Handler } from "../../batch/task.js";
import { drawBoard } from "../../formats/boards/writer.js";
import { type Games, setUpBoard } from "../../hosts/job.js";
import type { Layout } from "../../naval/board.js";
import { Grid } from "../../naval/grid.js";
import { LocalExecutor } from "../../runs/local-executor.js";
import type { Plan } from "../../runs/plan.js";

const CHUNK_BOARDS = 1000;

/** Yields the boards of a plan's games as text, a chunk at a time. */
export async function* sampleText(plan: Plan, controls: Controls): AsyncGenerator<string> {
  if (plan.games.placer) return yield* placedText(plan, controls);
  const task = {
    module: bundled("sample"),
    job: plan.games,
    prepare,
    chunkGames: CHUNK_BOARDS,
    microseconds: 20,
  };
  for await (const { text } of playTask(task, plan, controls)) yield text;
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
async function* placedText(plan: Plan, controls: Controls): AsyncGenerator<string> {
  const grid = new Grid(plan.games.rules.width, plan.games.rules.height);
  const executor = new LocalExecutor({ ...plan, games: { ...plan.games, record: "shots" } });
  try {
    await unlessAborted(executor.start({ screen: false }), controls.signal);
    for await (const { first, strategies } of playInOrder(executor, plan.range, controls)) {
      yield strategies[0].records
        .map(({ layout }, at) => drawGame(first + at, layout as Layout, grid))
        .join("");
    }
  } finally {
    await executor.close();
  }
}

function drawGame(game: number, layout: Layout, grid: Grid): string {
  return `\n# game ${game}\n${drawBoard(layout, grid)}`;
}
