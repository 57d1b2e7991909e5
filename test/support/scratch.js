import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Once for all the tests: a folder that they share, and that is removed after them. */
export default function scratch(project) {
  const folder = mkdtempSync(join(tmpdir(), "bataille-"));
  project.provide("scratch", folder);
  // Keeps the tests' compiled strategies out of the user's own cache.
  process.env.XDG_CACHE_HOME = join(folder, "cache");
  return () => rmSync(folder, { recursive: true, force: true });
}
