// Measures the built-in strategies' mean shots, and rewrites their table in docs/strategies.md:
// node scripts/strategy-table.js [PROGRESS.json]
// It takes about half an hour. With a progress file, a stopped run goes on where it left off.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compare, simulate } from "#dist/index.js";
import { ROOT } from "./support/measure.js";
import { savedResults } from "./support/saved-results.js";

/** No strategy was tuned on this seed. */
const SEED = "table";
const PAGE = join(ROOT, "docs/strategies.md");

const MILLION = 1_000_000;
const SETTINGS = [
  { rules: "classic", placement: "uniform", games: { bayes: 600_000, lookahead: 24_000 } },
  ...["bataille", "classic", "amstrad", "russian"].map((rules) => ({
    rules,
    placement: "retry",
    games: { density: 200_000, bayes: 100_000, lookahead: 2000 },
  })),
];
/** The games of one piece of work: a second or a few. */
const PIECES = { density: 50_000, bayes: 10_000, lookahead: 100 };

const once = savedResults(process.argv[2]);

const withError = ({ mean, error }) => `${mean.toFixed(2).replace("-", "−")} ± ${error.toFixed(2)}`;
/** The interval is Student's, so this errs on the large side. */
const errorOf = ({ low, high }) => (high - low) / (2 * 1.96);

/** The mean of independent pieces of one size, with its standard error. */
async function pooled({ rules, placement, games }, name, first, measure) {
  const size = PIECES[name] ?? MILLION;
  const pieces = [];
  for (let firstGame = first; firstGame < first + (games[name] ?? MILLION); firstGame += size) {
    const options = { strategies: [name], rules, placement, seed: SEED, workers: 1, firstGame, games: size };
    pieces.push(await once(`${rules} ${placement} ${name} from game ${firstGame}`, () => measure(options)));
  }
  return {
    mean: pieces.reduce((sum, { mean }) => sum + mean, 0) / pieces.length,
    error: Math.hypot(...pieces.map(({ error }) => error)) / pieces.length,
  };
}

async function shots(options) {
  const [{ mean, sd, games, forfeits }] = (await simulate(options)).strategies;
  if (forfeits > 0) throw new Error(`${options.strategies} forfeited ${forfeits} games`);
  return { mean, error: sd / Math.sqrt(games) };
}

async function shotsMoreThanBayes(options) {
  const [pair] = (await compare({ ...options, strategies: [...options.strategies, "bayes"] })).pairs;
  return { mean: pair.difference, error: errorOf(pair) };
}

async function strengthTable() {
  const names = ["random", "hunt-target", "parity", "density", "bayes"];
  const labels = [
    ...[...names, "lookahead"].map((name) => `\`${name}\``),
    "shots of `lookahead` minus shots of `bayes`",
  ];
  const columns = [];
  for (const setting of SETTINGS) {
    const means = [];
    for (const name of names) means.push(await pooled(setting, name, 0, shots));
    // Lookahead is too slow to average by itself: on further boards, it is paired with bayes.
    const bayes = means.at(-1);
    const more = await pooled(setting, "lookahead", setting.games.bayes, shotsMoreThanBayes);
    columns.push([
      ...means,
      { mean: bayes.mean + more.mean, error: Math.hypot(bayes.error, more.error) },
      more,
    ]);
  }
  return [
    [
      "mean shots",
      ...SETTINGS.map(({ rules, placement }) => `\`${rules}\` rules, \`${placement}\` placement`),
    ],
    ...labels.map((label, row) => [label, ...columns.map((column) => withError(column[row]))]),
  ];
}

const [titles, ...rows] = await strengthTable();
const table = [titles, titles.map((_, column) => (column === 0 ? "---" : "--:")), ...rows]
  .map((cells) => `| ${cells.join(" | ")} |\n`)
  .join("");
console.log(table);
const old = /(?<=<!-- strength -->\n)[\s\S]*(?=<!-- end of strength -->)/;
writeFileSync(PAGE, readFileSync(PAGE, "utf8").replace(old, table));
