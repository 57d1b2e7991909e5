import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { loadStrategy } from "#dist/hosts/load-strategy.js";
import { check, simulate } from "#dist/index.js";
import { ROOT, useFakeClock } from "../support/cli.js";
import { installed } from "../support/installed.js";

const example = (name) => join(ROOT, "docs/examples", name);
const textOf = (name) => readFileSync(example(name), "utf8");

test("line.ts keeps the contract, and needs about 51 shots", async () => {
  const strategies = [await loadStrategy({ kind: "module", path: example("line.ts") })];
  expect(await check({ strategies })).toMatchObject({ passed: true });
  const [{ mean, forfeits }] = (await simulate({ strategies, games: 2000 })).strategies;
  expect(forfeits).toBe(0);
  expect(Math.abs(mean - 51)).toBeLessThan(1);
});

test("script.mjs runs beside an installed package", async () => {
  const { stdout } = await installed({ "script.mjs": textOf("script.mjs") }).node("script.mjs");
  expect(stdout).toMatch(/^inOrder: 8\d\.\d\d shots\nrandom: 95\.\d\d shots\nbetter: inOrder\n$/);
});

test("an installed package runs its own benchmarks, and says what the queue needs", async () => {
  const { bataille } = installed();
  const { stdout } = await bataille("bench", "--filter", "jouerCoup/cell/hit", "--runs", "2", "--json");
  expect(JSON.parse(stdout).cases).toMatchObject([{ name: "jouerCoup/cell/hit", unit: "shot" }]);
  expect(await bataille("worker", "--queue", "redis://127.0.0.1:1")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^bataille: .*npm install bullmq@6 ioredis.*\n$/),
  });
});

/** A strategy that takes a set time of the fake clock for each game, and may first waste a shot. */
const strategy = ({ ms, waste }) => `
export default () => {
  let shots = 0;
  return {
    start() { shots = 0; if (globalThis.clock) clock.now += ${ms}; },
    aim: () => Math.max(0, shots++ - ${waste}),
  };
};`;

test("the steps of strategy-gate.yml pass an unchanged strategy, and fail a slower, weaker one", async () => {
  useFakeClock();
  const workflow = parse(textOf("strategy-gate.yml"));
  const { path, write, read, shell } = installed({ "step.md": "" });
  for (const tree of ["base", "head"]) {
    mkdirSync(path(tree));
    write(`${tree}/mine.ts`, strategy({ ms: 1, waste: 0 }));
  }
  const options = {
    cwd: path(workflow.defaults.run["working-directory"]),
    env: { ...workflow.env, GITHUB_STEP_SUMMARY: path("step.md"), npm_config_offline: "true" },
  };
  write("head/package.json", "{}");
  await shell("npm install --package-lock-only ../node_modules/bataille-navale", options);

  const [install, ...gates] = workflow.jobs.gate.steps.filter(({ run }) => run);
  expect(await shell(install.run, options)).toMatchObject({ status: 0 });
  async function statuses() {
    const found = {};
    // On the fake clock, more processes would only say the same.
    for (const { name, run } of gates)
      found[name] = (await shell(run.replace(" bench ", " bench --runs 2 "), options)).status;
    return found;
  }
  expect(await statuses()).toEqual({ Speed: 0, Strength: 0 });
  write("head/mine.ts", strategy({ ms: 1.3, waste: 1 }));
  expect(await statuses()).toEqual({ Speed: 1, Strength: 1 });
  expect(read("step.md")).toMatch(/\| ok \|.*played identically.*slower.*base is better/s);
});
