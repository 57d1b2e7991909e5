// What users rely on. Lines may be added here, but a change to one breaks somebody's program or data.
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as engine from "#dist/engine.js";
import * as library from "#dist/index.js";
import { ROOT, useFakeClock, workspace } from "./support/cli.js";

const { compare, replay, simulate } = library;
const words = (text) => text.trim().split(/\s+/);

describe("the exports", () => {
  const ENGINE = words(`Duel Game InputError LADDERS PLATEAU_ESSAI SNAKES SnakesGame cellToXY createMatch
    nouvellePartie resolveRules solveSnakes`);
  const BATCHES = words("check compare layouts odds replay replayDuel simulate snakes sweep tournament tune");
  const TYPES =
    words(`BenchCase Breakdown ReplayPair ReplayPairOptions Cell CheckOptions CheckReport CompareOptions Comparison DuelOptions DuelResult
    DuelShot GameAnswer GameOptions Layout OddsOptions OddsSummary Placer PlacerStrategy
    Grid LayoutsOptions LayoutsSummary MatchOptions Outcome Pair Partie PartieOptions Plateau Random
    ReplayOptions Roll RuleOptions Rules RunSummary Seat Setup Shooter SimulateOptions SnakesFigures
    SnakesGameOptions SnakesOptions SnakesRuleOptions SnakesSummary Strategy StrategySpec StrategySummary Trace
    Sweep SweepOptions SweepRow TuneOptions Tuning
    DuelReplay PlayerSpec ReplayDuelOptions TournamentOptions TournamentSummary`);

  test("are these", () => {
    expect(Object.keys(engine).sort()).toEqual(ENGINE);
    expect(Object.keys(library).sort()).toEqual([...ENGINE, ...BATCHES].sort());
    const declared = ["index", "engine"]
      .flatMap((name) => readFileSync(join(ROOT, `dist/src/${name}.d.ts`), "utf8").match(/(?<=\{)[^}]+/g))
      .flatMap((names) => names.match(/\b(?!type\b)\w+/g));
    expect(declared.sort()).toEqual([...ENGINE, ...BATCHES, ...TYPES].sort());
  });

  test("are each documented", () => {
    const page = readFileSync(join(ROOT, "docs/library.md"), "utf8");
    expect([...ENGINE, ...BATCHES, ...TYPES].filter((name) => !RegExp(`\`${name}[\`(]`).test(page))).toEqual(
      [],
    );
  });
});

const RULES = "--rules --size --fleet --touching --feedback --placement";
const BATCH = "-n --games --seed --first-game --workers -o --output --csv-style --force --json";
const TIMEOUTS = "--move-timeout --start-timeout";
const RUN = `${RULES} ${BATCH} ${TIMEOUTS} --boards --shard --queue --resume --summary --trace --report
  --keep-going --max-bots --bot-log --no-kernel --match --water --heat --figures`;

test.each(
  Object.entries({
    simulate: RUN,
    compare: `${RUN} --margin --until-decided --fail-if-worse --markdown --baseline --strategy-column --shots-column --explain`,
    replay: `${RULES} ${TIMEOUTS} --boards --match --water --game --step --heat --strategy --seed --json --bot-log --force`,
    sweep: `${RULES} ${BATCH} ${TIMEOUTS} --vary --boards --match --water --shard --no-kernel --report --figures
      --markdown --max-bots --bot-log`,
    tune: `${RULES} ${TIMEOUTS} --param --boards --match --water -n --games --seed --workers --max-bots --json`,
    tournament: `${RULES} ${TIMEOUTS} -n --games --seed --workers --no-kernel --match -o --output --csv-style --force
      --resume --summary --report --figures --json --markdown --keep-going --max-bots --bot-log --duel --step`,
    strategies: "--json",
    init: "-o --output --force",
    check: `${RULES} ${TIMEOUTS} --boards --match --water -n --games --seed --json`,
    layouts: `${RULES} ${BATCH} --sample`,
    bench: `--filter --strategy --runs --list --against --save --baseline --threshold --allow -o --output
      --markdown --action-json --profile --csv-style --force --json ${RULES} --boards --water --match`,
    odds: "--rules --size --fleet --touching --feedback --json",
    worker: "--queue --workers --max-bots",
    snakes: `${BATCH} --shard --players --overshoot --no-extra-turn --cells --jumps`,
    play: `${TIMEOUTS} --seed --lang --practice --players --opponent`,
    pages: "-o --output --force",
  }),
)("%s has these flags, and an example in its help", async (command, flags) => {
  const { stdout } = await workspace().ok(`${command} --help`);
  const listed = stdout.match(/^ {2}(-\w, )?--[\w-]+/gm).flatMap((line) => words(line.replace(",", "")));
  expect(listed.sort()).toEqual(words(`${flags} -h --help`).sort());
  expect(stdout).toMatch(RegExp(`\nExamples?:\n  bataille ${command}`));
});

describe("a seed", () => {
  test("gives this board", async () => {
    const { layout } = await replay({ strategy: "parity", game: 0 });
    expect(layout.map((ship) => `${ship[0]}-${ship.at(-1)}`)).toEqual(words("F4-F8 J4-J7 B6-D6 C4-E4 C3-D3"));
  });

  test.each([
    [{}, "83bea7c301fb5baf"],
    [{ placement: "uniform" }, "3408066172c8eac3"],
    [{ rules: "russian", seed: "été" }, "032a3439bc2b1bf4"],
    [{ rules: "amstrad", size: "12x7", touching: "corners", firstGame: 2e9 }, "453622b3b98c4d3c"],
  ])("gives the same 300 games of the textbook strategies under %j", async (options, hash) => {
    const { path, read } = workspace();
    await simulate({ ...options, games: 300, output: path("shots.csv") });
    expect(createHash("sha256").update(read("shots.csv")).digest("hex").slice(0, 16)).toBe(hash);
  });
});

describe("a released file still opens:", () => {
  const released = (name) => join(ROOT, "test/fixtures/released", name);

  test.each(["results-v1.csv", "results-excel-fr-v1.csv"])("%s", async (name) => {
    expect(await compare({ files: [released(name)] })).toMatchObject({
      seed: "=1+1",
      rules: "classic",
      strategies: [
        { name: "parity", games: 4, mean: 57.5 },
        { name: "random", games: 4, mean: 98 },
      ],
      pairs: [{ paired: true, difference: -40.5 }],
    });
  });

  test("results-v1.csv, to be resumed", async () => {
    const output = workspace().path("shots.csv");
    copyFileSync(released("results-v1.csv"), output);
    const strategies = ["parity", "random"];
    await simulate({ strategies, games: 5, seed: "=1+1", rules: "classic", output, resume: true });
    const [before, after] = [released("results-v1.csv"), output].map((file) => readFileSync(file, "utf8"));
    expect(after.replace(before, "")).toMatch(/^4,parity,.*\n4,random,.*\n$/);
  });

  test("trace-v1.jsonl", async () => {
    const file = released("trace-v1.jsonl");
    const trace = await workspace().json(["replay", file, "--game", "2", "--strategy", "parity"]);
    expect(trace).toMatchObject(JSON.parse(readFileSync(file, "utf8").split("\n")[4]));
  });

  test("boards-v1.txt", async () => {
    expect(
      await simulate({ strategies: ["parity"], games: 2, boards: released("boards-v1.txt") }),
    ).toMatchObject({
      placement: "boards:a081ff2f40e745f2",
      rules: "6x5/3-2/allowed/sunk",
      strategies: [{ min: 18, max: 21 }],
    });
  });

  test("baseline-v1.json", async () => {
    useFakeClock();
    const { json } = workspace({
      "case.mjs": `export default { name: "placement/retry/default", batch: 10_000, setup: () => () => (clock.now += 1) };`,
    });
    const { cases } = await json([
      "bench",
      "case.mjs",
      "--runs",
      "2",
      "--baseline",
      released("baseline-v1.json"),
    ]);
    expect(cases[0].gate.before).toBeCloseTo(164.91, 2);
  });
});
