import { afterAll, expect, test } from "vitest";
import { countGames, Tally } from "#dist/analysis/tally.js";
import { resolveCsvStyle } from "#dist/formats/csv/writer.js";
import { ResultsFormat } from "#dist/formats/results/writer.js";
import { Thread } from "#dist/hosts/threads.js";
import { CONCEDED, RESULTS } from "#dist/naval/referee.js";
import { RowWriter } from "#dist/runs/rows.js";

const NAMES = ["a", "long name é"];
const SETTINGS = { seed: "s", placement: "retry", rules: "bataille" };
const ROTATION = Int32Array.of(2, 0, 1, 0);
const threads = [new Thread(), new Thread()];
afterAll(() => Promise.all(threads.map((thread) => thread.stop())));

/** Every value follows from the game's number. */
const valuesOf = (game, strategy) => ({
  shots: 17 + ((game * 7 + strategy) % 300),
  attempts: 1 + ((game * 13) % 2000),
  results: game % 97 === strategy ? CONCEDED : game % 101 === 0 ? 3 : 0,
  adjusted: 100 * (game % 90) + 25,
});

function blockOf(first, count) {
  const types = { shots: Uint16Array, attempts: Int32Array, results: Uint8Array, adjusted: Int32Array };
  const columnsOf = (strategy) =>
    Object.entries(types).map(([name, type]) => [
      name,
      type.from({ length: count }, (_, at) => valuesOf(first + at, strategy)[name]),
    ]);
  return { group: 0, first, count, scores: NAMES.map((_, at) => Object.fromEntries(columnsOf(at))) };
}

/** Adds blocks of these sizes, and gives the number of games. */
async function addAll(writer, sizes) {
  let first = 0;
  for (const count of sizes) {
    const block = blockOf(first, count);
    await writer.add(block);
    // As when its memory goes to the next chunk.
    for (const column of block.scores.flatMap(Object.values)) column.fill(1);
    first += count;
  }
  return first;
}

test.each([
  ["adjusted", (game) => `${game % 90},25`],
  [{ rotation: ROTATION, count: 3 }, (game) => `${ROTATION[game % 4] + 1} of 3`],
])("rows that other threads spell come in order, among those of this thread (%#)", async (last, cell) => {
  const pieces = [];
  // A slow reader: the bytes must stay as they are until it has taken them.
  const write = (bytes) => new Promise(setImmediate).then(() => pieces.push(Buffer.from(bytes)));
  const format = new ResultsFormat(NAMES, SETTINGS, resolveCsvStyle("excel-fr"), 0, { last });
  const writer = new RowWriter({ write }, format, threads);
  const games = await addAll(writer, [3, ...Array(14).fill(4097), 40_001, 1, 4098]);
  await writer.close();

  let expected = "";
  for (let game = 0; game < games; game++) {
    for (const [strategy, name] of NAMES.entries()) {
      const { shots, attempts, results } = valuesOf(game, strategy);
      if (results !== CONCEDED)
        expected += `${game};${name};${shots};${attempts};${RESULTS[results]};s;retry;bataille;${cell(game)}\n`;
    }
  }
  expect(Buffer.concat(pieces).toString() === expected).toBe(true);
});

test("after a write fails, nothing more is written, and the run hears of it", async () => {
  let writes = 0;
  const write = () => Promise.reject(new Error(`the disk is full, at write ${++writes}`));
  const writer = new RowWriter({ write }, new ResultsFormat(NAMES, SETTINGS, resolveCsvStyle()), threads);
  await expect(addAll(writer, Array(30).fill(4096))).rejects.toThrow("the disk is full");
  await expect(writer.close()).rejects.toThrow("the disk is full");
  expect(writes).toBe(1);
});

test("games that workers have counted give the summary of the games themselves, however they are split", () => {
  const summaryOf = (sizes, counts) => {
    const tally = new Tally("a");
    let first = 0;
    for (const count of sizes) {
      const { shots, attempts, results } = blockOf(first, count).scores[1];
      const counted = counts ? countGames({ shots, attempts, results }) : undefined;
      tally.addColumns(first, { shots, results, counted, moves: 0, seconds: 0 });
      first += count;
    }
    return tally.summary(1);
  };
  expect(summaryOf([2, 19, 700, 279], true)).toEqual(summaryOf([1000], false));
});
