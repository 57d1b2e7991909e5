import { expect, test } from "vitest";
import { workspace } from "../support/cli.js";

test.each([
  ["simulate parity --size 100x100 --match 1001", "at most 1,000 games, not 1,001"],
  [
    "simulate parity random --match 50001 --trace t.jsonl",
    "with --trace, memory holds a match of at most 50,000",
  ],
  ["simulate bayes --match 1001 --trace t.jsonl --heat", "and --heat, memory holds a match of at most 1,000"],
])("%s is refused", async (line, cause) => {
  expect(await workspace().refused(line)).toContain(cause);
});

test("late in a long match, a replay says that it leaves out the beliefs", async () => {
  const { ok } = workspace();
  const line = "replay parity --size 100x100 --fleet 1 --match 2 --heat --json --game";
  expect((await ok(`${line} 0`)).stderr).not.toContain("beliefs are shown");
  const { stderr } = await ok(`${line} 1`);
  expect(stderr).toContain("beliefs are shown only for the first 1 game of a match");
});
