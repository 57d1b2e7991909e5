// Runs the steps of the workflow template, on two trees whose strategy takes its settings from a workspace package.
import { cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ROOT, useFakeClock } from "../support/cli.js";
import { installed } from "../support/installed.js";

const WORKFLOW = parse(readFileSync(join(ROOT, "docs/examples/strategy-gate.yml"), "utf8"));
const STEPS = WORKFLOW.jobs.gate.steps.filter(({ run }) => run);

/** It takes a set time of the fake clock for each game, and may first waste a shot. */
const STRATEGY = `import { ms, waste } from "settings";
export default () => {
  let shots = 0;
  return {
    start() { shots = 0; if (globalThis.clock) clock.now += ms; },
    aim: () => Math.max(0, shots++ - waste),
  };
};`;

async function pullRequest() {
  useFakeClock();
  const space = installed({ "step.md": "" });
  const { path, write, shell } = space;
  const options = {
    cwd: path(WORKFLOW.defaults.run["working-directory"]),
    env: { ...WORKFLOW.env, GITHUB_STEP_SUMMARY: path("step.md"), npm_config_offline: "true" },
  };
  mkdirSync(path("head/settings"), { recursive: true });
  write("head/mine.ts", STRATEGY);
  write("head/settings/package.json", '{ "name": "settings", "type": "module", "main": "index.js" }');
  write("head/settings/index.js", "export const ms = 1, waste = 0;");
  write("head/package.json", '{ "workspaces": ["settings"] }');
  await shell("npm install --package-lock-only ../node_modules/bataille-navale", options);
  cpSync(path("head"), path("base"), { recursive: true });

  async function statuses(steps = STEPS) {
    const found = {};
    // On the fake clock, more processes would only say the same.
    for (const { name, run } of steps)
      found[name] = (await shell(run.replace(" bench ", " bench --runs 2 "), options)).status;
    return found;
  }
  return { ...space, statuses };
}

test("it passes an unchanged strategy, and fails one that a dependency makes slower and weaker", async () => {
  const { statuses, write, read } = await pullRequest();
  expect(await statuses()).toEqual({ Install: 0, Speed: 0, Strength: 0 });
  write("head/settings/index.js", "export const ms = 1.3, waste = 1;");
  expect(await statuses(STEPS.slice(1))).toEqual({ Speed: 1, Strength: 1 });
  expect(read("step.md")).toMatch(/\| ok \|.*played identically.*slower.*base is better/s);
});

test("it passes the pull request that first adds a strategy, unless that is broken", async () => {
  const { statuses, path, write, read } = await pullRequest();
  rmSync(path("base"), { recursive: true });
  mkdirSync(path("base"));
  expect(await statuses()).toEqual({ Install: 0, Speed: 0, Strength: 0 });
  expect(read("step.md")).toContain("The base has no mine.ts");
  write("head/mine.ts", "export default () => ({ start() {}, aim: () => 0 });");
  expect(await statuses(STEPS.slice(2))).toEqual({ Strength: 1 });
});
