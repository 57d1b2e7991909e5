// Measures the built-in shooters against placers, and rewrites the table in docs/tournaments.md, in a few minutes:
// node scripts/placer-table.js [PROGRESS.json [SECONDS]]. With that file, a stopped run goes on where it left off.
// With SECONDS, it stops with status 3 once that time is spent.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { variance } from "#dist/analysis/moments.js";
import { PowerSums } from "#dist/analysis/power-sums.js";
import { simulate } from "#dist/index.js";
import { formatCount } from "#dist/input/count.js";
import { savedResults } from "./support/saved-results.js";

/** No shooter or placer was tuned on this seed. */
const SETTINGS = { seed: "placer-table", rules: "classic", match: 100, workers: 1 };
const PAGE = new URL("../docs/tournaments.md", import.meta.url);
const TABLE = /(?<=<!-- placer-table -->\n)[\s\S]*(?=<!-- end of placer-table -->)/;

const SHOOTERS = ["density", "bayes", "adaptive"];
const fixture = (name) => fileURLToPath(new URL(`../test/fixtures/placers/${name}.js`, import.meta.url));
const PLACERS = [
  { name: "uniform", games: 100_000 },
  ...["edges", "spread", "human"].map((name) => ({ name })),
  ...["least-fired", "hill-climber"].map((name) => ({ name, placement: fixture(name) })),
  { name: "adaptive" },
];
const USUAL_GAMES = 20_000;
/** Whole matches, and so independent: the spread of these pieces gives the standard errors. */
const PIECE_GAMES = 500;

const [progressFile, seconds = Number.POSITIVE_INFINITY] = process.argv.slice(2);
const once = savedResults(progressFile);

async function meansOf(placement, firstGame) {
  if (process.uptime() > Number(seconds)) process.exit(3);
  const run = await simulate({ ...SETTINGS, strategies: SHOOTERS, placement, firstGame, games: PIECE_GAMES });
  if (run.strategies.some(({ forfeits }) => forfeits > 0)) throw new Error(`a forfeit against ${placement}`);
  return run.strategies.map(({ mean }) => mean);
}

async function rowOf({ name, placement = name, games = USUAL_GAMES }) {
  const columns = [...SHOOTERS, "difference"].map(() => new PowerSums());
  for (let first = 0; first < games; first += PIECE_GAMES) {
    const [density, bayes, adaptive] = await once(`${name} ${first}`, () => meansOf(placement, first));
    for (const [at, mean] of [density, bayes, adaptive, adaptive - bayes].entries()) columns[at].add(mean);
  }
  const figures = columns.map((column) => {
    const moments = column.moments();
    const error = Math.sqrt(variance(moments) / moments.count);
    return `${moments.mean.toFixed(2).replace("-", "−")} ± ${error.toFixed(2)}`;
  });
  return [`\`${name}\``, ...figures, formatCount(games)];
}

const header = ["placer", ...SHOOTERS.map((name) => `\`${name}\``), "`adaptive` − `bayes`", "games"];
const rows = [header, header.map((_, column) => (column === 0 ? "---" : "--:"))];
for (const placer of PLACERS) rows.push(await rowOf(placer));
const table = rows.map((cells) => `| ${cells.join(" | ")} |\n`).join("");
writeFileSync(PAGE, readFileSync(PAGE, "utf8").replace(TABLE, table));
console.log(table);
