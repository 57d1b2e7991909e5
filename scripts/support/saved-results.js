import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

/** Gives `once(key, work)`, which does each piece of work only if `file` does not hold its result, and saves it there. */
export function savedResults(file) {
  const done = file && existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  return async (key, work) => {
    if (key in done) return done[key];
    done[key] = await work();
    console.error(key);
    if (file) {
      writeFileSync(`${file}.new`, JSON.stringify(done));
      renameSync(`${file}.new`, file);
    }
    return done[key];
  };
}
