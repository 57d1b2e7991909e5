import { readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { isFile } from "./programs.js";

/** `import a.b as c, d` or `from .a import (b, c)`, at the start of a line or after `;` or `:`. */
const IMPORT =
  /(?:^|[;:])[ \t]*(?:from[ \t]+(\.*)[ \t]*([^\s.]\S*)?[ \t]+)?import\b[ \t]*(\([^)]*\)|[^;\n]*)/gm;

/**
 * A Python script, and the files in its folder that its `import` statements name, directly or not. It reads the
 * source and runs nothing, so it misses imports by `importlib` or through a changed `sys.path`.
 */
export function pythonFiles(script: string): string[] {
  const files = new Set([realpathSync(script)]);
  const root = dirname(realpathSync(script));
  for (const file of files) {
    for (const found of importsOf(file, root)) if (isFile(found)) files.add(found);
  }
  return [...files];
}

/** Every file that the imports could mean, whether or not it exists. */
function importsOf(file: string, root: string): string[] {
  const source = readFileSync(file, "utf8")
    .replace(/^\ufeff|#.*/g, "")
    .replace(/\\\r?\n/g, " ");
  return [...source.matchAll(IMPORT)].flatMap(([, dots = "", from = "", names]) => {
    const folder = dots === "" ? root : join(file, ...Array(dots.length).fill(".."));
    // In `from a import b`, b may be a module too.
    const modules = names.split(",").map((name) => `${from}.${/[^\s()]+/.exec(name)?.[0] ?? ""}`);
    return modules.flatMap((module) => {
      // Importing `a.b` also runs package `a`.
      const parts = module.split(".").filter(Boolean);
      const paths = parts.map((_, at) => join(folder, ...parts.slice(0, at + 1)));
      return paths.flatMap((path) => [`${path}.py`, join(path, "__init__.py")]);
    });
  });
}
