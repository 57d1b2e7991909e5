import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { finish } from "#dist/base/work.js";
import { resolveRules } from "#dist/naval/rules.js";
import {
  BUILT_IN_PLACERS,
  BUILT_INS,
  builtInStrategy,
  builtInsFor,
  createSetup,
} from "#dist/players/catalogue.js";
import { countLayouts } from "#dist/players/inference/layouts/count.js";
import { oddsAfter } from "#dist/players/inference/odds/odds.js";
import { playOn } from "./shooters/shooters.js";

/**
 * Each built-in's revision, and a digest of its games. If a digest changes and that revision has been released, raise
 * the revision. The shooters that have none must keep their games.
 */
const GAMES = {
  random: [undefined, "ec0359f1003e"],
  "hunt-target": [undefined, "2c3d1e5759fb"],
  parity: [undefined, "38a33ccfa43c"],
  density: [1, "0f21d72a84c7"],
  bayes: [1, "b6392b3d1cde"],
  lookahead: [1, "3e49de2d1c5e"],
  optimal: [1, "1871fd369c7d"],
  adaptive: [1, "d410025bd34e"],
};

const PINNED_RULES = [
  "bataille",
  "classic",
  "amstrad",
  "russian",
  "7x6/4-3-3-2/corners/full",
  "5x4/3-2-2-1/corners/sunk",
  "4x3/3-2/allowed/sunk",
  "4x3/2-2/none/full",
  "3x3/2-1/corners/hit",
  "5x4/3/allowed/ship",
].map((rules) => resolveRules({ rules }));

test.each(BUILT_INS)("the games of $name are those of its revision", (builtIn) => {
  const hash = createHash("sha256");
  for (const rules of PINNED_RULES.filter((rules) => builtInsFor(rules).includes(builtIn))) {
    const [setup, dealer] = [createSetup(rules, "pinned"), createSetup(rules, "pinned", {}, "placer")];
    const shooter = builtIn.strategy(setup);
    shooter.observe ??= () => {};
    for (let game = 0; game < 24; game++) {
      setup.random.startGame(game);
      // Layouts come back, so that a learner has something to learn.
      dealer.random.startGame(game % 16);
      const layout = dealer.randomLayout();
      shooter.start();
      hash.update(`${playOn(shooter, layout, rules.feedback).map(({ cell }) => cell)};`);
      shooter.review?.(layout);
    }
  }
  expect([builtIn.revision, hash.digest("hex").slice(0, 12)]).toEqual(GAMES[builtIn.name]);
});

test.each([
  [{ feedback: "whispers" }, "--feedback whispers"],
  [{ mines: 3 }, "--mines 3"],
])("rules with %j are declined by those that were not taught them", async (novelty, flag) => {
  const rules = { ...resolveRules({ size: "3x3", fleet: "2" }), ...novelty };
  const setup = createSetup(rules, "1");
  for (const name of ["density", "bayes", "lookahead", "optimal", "adaptive"]) {
    expect(() => builtInStrategy(name)(setup)).toThrow(`${name} cannot play under ${flag}`);
    expect(() => setup.builtIn(name)).toThrow(`${name} cannot play under ${flag}`);
  }
  await expect(finish(oddsAfter(rules, []))).rejects.toThrow(flag);
});

test("a new rule is declined by every built-in, and by the exact count", async () => {
  const rules = { ...resolveRules({ size: "3x3", fleet: "2" }), mines: 3 };
  for (const { strategy } of [...BUILT_INS, ...BUILT_IN_PLACERS]) {
    expect(() => strategy(createSetup(rules, "1"))).toThrow("--mines 3");
  }
  await expect(finish(countLayouts(rules))).rejects.toThrow("--mines 3");
});

test("only optimal refuses the default rules", () => {
  const playing = builtInsFor(resolveRules());
  expect(BUILT_INS.filter((builtIn) => !playing.includes(builtIn)).map(({ name }) => name)).toEqual([
    "optimal",
  ]);
});

test("no player uses arithmetic that rounds differently from one Node to the next", () => {
  const folder = new URL("../../src/players/", import.meta.url);
  const sources = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".ts"));
  const unsteady = /Math\.(pow|log|exp|cbrt|hypot|a?(sin|cos|tan))|(?<!\b2) \*\*=? /;
  expect(sources.length).toBeGreaterThan(0);
  expect(sources.filter((path) => unsteady.test(readFileSync(new URL(path, folder), "utf8")))).toEqual([]);
});
