import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { workspace } from "../support/cli.js";
import { needs } from "../support/needs.js";
import { PYTHON } from "../support/strategies.js";

test.each([["ts", "mine.ts"], ...(PYTHON ? [["python", "mine.py"]] : [])])(
  "init %s writes a starter that passes, and replaces nothing",
  async (language, file) => {
    const { ok, refused } = workspace();
    expect((await ok(`init ${language}`)).stdout).toContain(`bataille check ${file}`);
    expect((await ok(`check ${file} -n 12`)).stdout).not.toMatch(/warning|failed/);
    expect(await refused(`init ${language}`)).toContain("already exists");
  },
);

test.skipIf(!needs("cc"))(
  "init c writes a starter that builds as it says, passes, and plays like hunt-target",
  async () => {
    const { ok, json, folder } = workspace();
    const [build, check] = (await ok("init c")).stdout.match(/(?<=^ {2}).*/gm);
    execFileSync("sh", ["-c", `${build} -std=c99 -Wall -Wextra -Werror`], { cwd: folder });
    expect((await ok(`${check.replace("bataille ", "")} -n 12`)).stdout).not.toMatch(/warning|failed/);
    const [mine] = (await json("simulate ./mine:depth=3 -n 2000 --workers 1")).strategies;
    expect(Math.abs(mine.mean - 66.28)).toBeLessThan(1.2);
  },
);
