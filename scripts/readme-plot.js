// Draws the README's plot as --figures does: node scripts/readme-plot.js
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compare } from "../dist/src/index.js";

const figures = mkdtempSync(join(tmpdir(), "bataille-"));
await compare({
  strategies: ["bayes", "density", "parity", "hunt-target", "random"],
  games: 20_000,
  figures,
});
copyFileSync(join(figures, "chance.svg"), new URL("../docs/chance.svg", import.meta.url));
rmSync(figures, { recursive: true });
