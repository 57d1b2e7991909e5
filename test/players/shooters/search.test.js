import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveRules } from "#dist/naval/rules.js";
import { createSetup } from "#dist/players/catalogue.js";
import { Answers } from "#dist/players/inference/answers.js";
import { Belief } from "#dist/players/inference/belief.js";
import { Bayes, bayes } from "#dist/players/shooters/bayes.js";
import { Cover } from "#dist/players/shooters/cover.js";
import { DEFAULT_FACTORS, Hunt, huntWeights, Spacing } from "#dist/players/shooters/hunting.js";
import { Playout } from "#dist/players/shooters/playout.js";
import { Layouts } from "#dist/players/shooters/remaining.js";
import { everyLayout, plainReferee } from "../../support/plain-referee.js";
import { newShooter, playOn } from "./shooters.js";

test("a cell is excluded exactly when it is in no smallest cover of a two-cell ship's places", () => {
  const { grid, rules } = newShooter("bayes", { size: "4x3", fleet: "2" });
  const answers = new Answers(rules);
  // One for all the runs, as it repairs the matching that it had before.
  const openSpots = new Uint8Array(answers.size);
  const cover = new Cover(answers, openSpots);
  const sets = Array.from({ length: 1 << grid.size }, (_, bits) =>
    grid.cells.filter((cell) => (bits >> cell) & 1),
  );
  fc.assert(
    fc.property(fc.subarray([...grid.cells]), (closed) => {
      const open = grid.cells.filter((cell) => !closed.includes(cell));
      const places = grid.places(2).filter((place) => place.every((cell) => open.includes(cell)));
      const covers = sets.filter((set) => places.every(([a, b]) => set.includes(a) || set.includes(b)));
      const fewest = Math.min(...covers.map((set) => set.length));
      const useful = covers.filter((set) => set.length === fewest).flat();
      openSpots.fill(0);
      for (const cell of open) openSpots[answers.spots[cell]] = 1;
      cover.find();
      const excluded = open.filter((cell) => cover.excluded[answers.spots[cell]] === 1);
      expect(excluded).toEqual(open.filter((cell) => !useful.includes(cell)));
    }),
  );
});

/** The misses of always firing at the first cell that the most layouts cover, by a plain recursion. */
function greedyMisses(layouts, rules, shots) {
  const byAnswer = new Map();
  for (const layout of layouts) {
    const referee = plainReferee(layout, rules.feedback);
    const answer = JSON.stringify(shots.map((cell) => referee.fire(cell)).at(-1));
    byAnswer.set(answer, [...(byAnswer.get(answer) ?? []), layout]);
  }
  let misses = byAnswer.get('{"outcome":"miss"}')?.length ?? 0;
  for (const group of byAnswer.values()) {
    const counts = new Array(rules.width * rules.height).fill(0);
    for (const cell of group.flat(2)) if (!shots.includes(cell)) counts[cell]++;
    const most = Math.max(...counts);
    if (most > 0) misses += greedyMisses(group, rules, [...shots, counts.indexOf(most)]);
  }
  return misses;
}

test.each([
  ...["hit", "sunk", "ship", "full"].map((feedback) => `4x3/3-1/allowed/${feedback}`),
  "7x6/2/allowed/sunk",
  "6x7/4/allowed/hit",
])("a playout counts the misses of real games, on %s", (spelled) => {
  // With a one-cell ship in the fleet, or a single ship, the playout has no hunt weights, and is plainly greedy.
  const rules = resolveRules({ rules: spelled });
  const belief = new Belief(rules, 100);
  const layouts = new Layouts(belief, 1000);
  const playout = new Playout(
    belief,
    layouts,
    new Spacing(belief.answers),
    huntWeights(rules.fleet, DEFAULT_FACTORS),
  );
  belief.start();
  layouts.list();
  const cells = [0, 1, 5];
  expect(playout.misses(cells.map((cell) => belief.answers.spots[cell]))).toEqual(
    cells.map((cell) => greedyMisses(everyLayout(rules), rules, [cell])),
  );
});

test("shooters that play out in turn, on boards of two sizes, aim as each does alone", () => {
  // The second lists more layouts than their shared arrays first have room for.
  const games = [
    ["6x5/3-2/allowed/sunk", {}],
    ["7x6/4-3-2/allowed/ship", { effort: "40k" }],
  ].map(([spelled, params]) => {
    const rules = resolveRules({ rules: spelled });
    const build = () => newShooter("lookahead", { rules }, params).shooter;
    return { rules, build, layout: createSetup(rules, "1").randomLayout() };
  });
  const [small, large] = games.map(({ rules, build, layout }) => {
    const shooter = build();
    const referee = plainReferee(layout, rules.feedback);
    const shots = [];
    shooter.start();
    const fire = () => {
      const cell = shooter.aim();
      const { outcome, ship } = referee.fire(cell);
      shooter.observe(cell, outcome, ship);
      shots.push(cell);
    };
    return { shots, fire };
  });
  for (let turn = 0; turn < 5; turn++) for (const { fire } of [small, large]) fire();
  for (const [at, { rules, build, layout }] of games.entries()) {
    const alone = build();
    alone.start();
    const cells = playOn(alone, layout, rules.feedback).map(({ cell }) => cell);
    expect([small, large][at].shots).toEqual(cells.slice(0, 5));
  }
});

test("the spot that a hunt picks is the first with the best score", () => {
  const rules = resolveRules({ size: "6x5", fleet: "4,3,2" });
  const belief = new Belief(rules, 64);
  const { answers, water } = belief;
  const spacing = new Spacing(answers);
  const hunt = new Hunt(answers, water, spacing);
  const weightsFor = huntWeights(rules.fleet, DEFAULT_FACTORS);
  const misses = fc.shuffledSubarray([...answers.spots], { maxLength: 29 });
  fc.assert(
    fc.property(misses, fc.boolean(), fc.integer({ min: 1, max: 2 }), (spots, pair, ships) => {
      belief.start();
      spacing.clear();
      for (const spot of spots) {
        belief.skim(spot, "miss");
        spacing.count(spot, 1);
      }
      water.weigh([0.03, 0.02, pair ? 0.01 : 0]);
      hunt.ready(weightsFor(pair, ships));
      expect(hunt.best()).toBe(answers.best(hunt.scores()));
    }),
    { seed: 1, numRuns: 500 },
  );
});

function shotsOnEveryLayout(name, rules, params) {
  const { shooter } = newShooter(name, { rules }, params);
  return everyLayout(rules).map((layout) => {
    shooter.start();
    return playOn(shooter, layout, rules.feedback).length;
  });
}

test("over every layout of a small board, lookahead beats bayes, which beats density", () => {
  const rules = resolveRules({ rules: "5x4/3-2/allowed/sunk" });
  const [density, bayes, lookahead] = ["density", "bayes", "lookahead"].map((name) =>
    shotsOnEveryLayout(name, rules).reduce((sum, shots) => sum + shots),
  );
  expect(bayes).toBeLessThan(density);
  expect(lookahead).toBeLessThan(bayes);
});

test("with no effort, lookahead plays like bayes", () => {
  const rules = resolveRules({ rules: "4x4/3-2/allowed/ship" });
  expect(shotsOnEveryLayout("lookahead", rules, { effort: "0" })).toEqual(shotsOnEveryLayout("bayes", rules));
});

test("a cover that is kept up shot by shot equals one found afresh", () => {
  const answers = new Answers(resolveRules({ size: "6x5", fleet: "2" }));
  const open = new Uint8Array(answers.size);
  const cover = new Cover(answers, open);
  fc.assert(
    fc.property(fc.shuffledSubarray([...answers.spots]), fc.nat(2), (shots, skipped) => {
      for (const spot of answers.spots) open[spot] = 1;
      for (const [at, spot] of shots.entries()) {
        open[spot] = 0;
        if (at % (skipped + 1) > 0) continue;
        const fresh = new Cover(answers, open);
        fresh.find();
        cover.find();
        expect(cover.excluded.join()).toBe(fresh.excluded.join());
      }
    }),
  );
});

test.each(["hit", "ship", "full"])("remembered openings change no game, under %s feedback", (feedback) => {
  const rules = resolveRules({ size: "4x3", fleet: "2,2", feedback });
  const remembering = newShooter("bayes", { rules }).shooter;
  const plain = new Bayes(new Belief(rules, 256));
  for (const [at, layout] of everyLayout(rules).entries()) {
    const given = at % 3 === 0 ? [at % 12] : [];
    const [shots, expected] = [remembering, plain].map((shooter) => {
      shooter.start();
      return playOn(shooter, layout, feedback, given);
    });
    expect(shots).toEqual(expected);
  }
});

test("each parameter of bayes changes its games", () => {
  const gamesWith = (params) => {
    const setup = createSetup(resolveRules(), "1", params);
    const shooter = bayes.strategy(setup);
    return Array.from({ length: 25 }, () => {
      shooter.start();
      return playOn(shooter, setup.randomLayout(), "sunk").map(({ cell }) => cell);
    }).join();
  };
  const usual = gamesWith({});
  const idle = Object.entries(bayes.parameters).filter(([name, { min, max }]) =>
    [min, max].every((end) => gamesWith({ [name]: `${end}` }) === usual),
  );
  expect(idle).toEqual([]);
});

test("a ship that is named as it sinks settles its hits, even where the explanations were cut short", () => {
  const rules = resolveRules({ rules: "classic" });
  const beliefAfter = (limit) => {
    const belief = new Belief(rules, limit);
    belief.start();
    for (const cell of [44, 45, 43, 46]) belief.observe(belief.answers.spots[cell], "hit");
    expect(belief.explanations.complete).toBe(limit > 8);
    belief.observe(belief.answers.spots[47], "sunk", rules.fleet.indexOf(5));
    return belief;
  };
  const { explanations } = beliefAfter(8);
  expect([explanations.complete, explanations.all.length, [...explanations.unhit]]).toEqual([
    true,
    1,
    [0, 1, 2, 1],
  ]);
  expect(beliefAfter(8).chances()).toEqual(beliefAfter(100_000).chances());
});
