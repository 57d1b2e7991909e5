// Installs the committed package outside the checkout, from a tarball and from a git URL, and uses each:
// the command, worker threads, the library and its types. It needs the npm registry.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, scratch } from "./support/measure.js";

const SCRIPT = `import { nouvellePartie, simulate } from "bataille-navale";
import { resolveRules } from "bataille-navale/engine";
import mine from "./mine.js";
const { strategies } = await simulate({ strategies: [mine], games: 10, rules: resolveRules() });
// @ts-expect-error A mean is a number, so the types are really there.
const mean: string = strategies[0].mean;
nouvellePartie({ seed: mean }).jouerCoup("B7");
`;

const packed = scratch();
const tarball = execFileSync("npm", ["pack", "--silent", "--pack-destination", packed], {
  cwd: ROOT,
  encoding: "utf8",
}).trim();

for (const source of [join(packed, tarball), `git+${pathToFileURL(ROOT).href}`]) {
  const cwd = scratch();
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  // Without --no, npx would fetch an unrelated package of that name if ours were missing.
  const bataille = (...args) => run("npx", "--no", "--", "bataille", ...args);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  // From npm 12, a git dependency must be allowed.
  run("npm", "install", "--no-audit", "--no-fund", "--allow-git=root", source);

  assert.match(bataille("--help"), /^Usage: bataille/);
  bataille("simulate", "-n", "100k", "-o", "shots.csv");
  assert.equal(readFileSync(join(cwd, "shots.csv"), "utf8").split("\n").length, 300_002);
  bataille("init", "ts");
  assert.match(
    bataille("compare", "mine.ts", "random", "-n", "200", "--report", "report.html"),
    /mine is better/,
  );

  writeFileSync(join(cwd, "script.ts"), SCRIPT);
  run(
    join(ROOT, "node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    "script.ts",
  );
  run(process.execPath, "script.js");
  console.log(`installed and ran from ${source.startsWith("git") ? "a git URL" : "the tarball"}`);
}
