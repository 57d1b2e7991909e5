// Checks that imports point one way, in the order of the folders in docs/architecture.md: node scripts/check-imports.js [ROOT]
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";

const root = process.argv[2] ?? ".";
const page = readFileSync(join(root, "docs/architecture.md"), "utf8");
const order = page.match(/## Folders.*?\n## /s)[0].match(/(?<=^\| `)\w+(?=` \|)/gm);

function faultOf(file, imported) {
  const rank = (path) => order.indexOf(path.split("/")[0]);
  const mine = file === "index.ts" ? order.length : rank(file === "engine.ts" ? "play" : file);
  if (mine < 0) return "its folder is not listed";
  if (isBuiltin(imported)) return mine <= rank("web") ? "its folder must also load in a browser" : undefined;
  if (!imported.startsWith(".")) return undefined;
  const theirs = rank(posix.join(posix.dirname(file), imported));
  if (theirs === rank("web") && mine !== theirs) return "nothing imports the pages";
  return theirs > mine ? "that folder is listed after its own" : undefined;
}

for (const path of readdirSync(join(root, "src"), { recursive: true })) {
  if (!/\.c?ts$/.test(path)) continue;
  const file = path.replaceAll("\\", "/");
  const source = readFileSync(join(root, "src", file), "utf8");
  for (const [imported] of source.matchAll(/(?<=\b(?:from |import |import\()")[^"]+/g)) {
    const fault = faultOf(file, imported);
    if (fault === undefined) continue;
    console.error(`src/${file} imports ${imported}, but ${fault}: see docs/architecture.md`);
    process.exitCode = 1;
  }
}
