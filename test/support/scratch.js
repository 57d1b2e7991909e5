import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Once for all the tests: a folder that they share, and that is removed after them. */
export default function scratch(project) {
  const folder = mkdtempSync(join(tmpdir(), "bataille-"));
  project.provide("scratch", folder);
  // Keeps the tests' compiled strategies out of the user's own cache.
  process.env.XDG_CACHE_HOME = join(folder, "cache");
  // A version manager's python3 is a script that takes three times as long to start as the program behind it.
  const { stdout } = spawnSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" });
  if (stdout?.trim()) process.env.PYTHON ??= stdout.trim();
  return () => rmSync(folder, { recursive: true, force: true });
}
