// Measures the built-in strategies, and rewrites their tables in docs/strategies.md:
// node scripts/strategy-table.js strength|speed [PROGRESS.json]
// Strength takes about half an hour. With a progress file, a stopped run goes on where it left off.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compare, simulate } from "#dist/index.js";
import { formatCount } from "#dist/input/count.js";
import { bataille, buildYardstick, median, ROOT } from "./support/measure.js";
import { savedResults } from "./support/saved-results.js";

/** No strategy was tuned on this seed. */
const SEED = "table";
const PAGE = join(ROOT, "docs/strategies.md");
const TABLES = { strength: strengthTable, speed: speedTable };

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

const ROUNDS = 3;
const TIMED = [
  { name: "density", games: 200_000 },
  { name: "bayes", games: 20_000 },
  { name: "adaptive", games: 20_000, match: 100 },
  { name: "lookahead", games: 50 },
];

const [wanted, progressFile] = process.argv.slice(2);
const once = savedResults(progressFile);

const withError = ({ mean, error }) => `${mean.toFixed(2).replace("-", "−")} ± ${error.toFixed(2)}`;
/** The interval is Student's, so this errs on the large side. */
const errorOf = ({ low, high }) => (high - low) / (2 * 1.96);
const rounded = (value) => formatCount(Number(value.toPrecision(2)));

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
  const labels = [...[...names, "lookahead"].map((name) => `\`${name}\``), "`lookahead` less `bayes`"];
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
    ["mean shots", ...SETTINGS.map(({ rules, placement }) => `\`${rules}\`, \`${placement}\``)],
    ...labels.map((label, row) => [label, ...columns.map((column) => withError(column[row]))]),
  ];
}

/** Each timing is in a process that plays nothing else, between two of the yardstick. */
async function speedTable() {
  const yardstick = buildYardstick();
  const rows = [["strategy", "games", "games/s", "of the yardstick"]];
  for (const { name, games, match = 1 } of TIMED) {
    const flags = `-n ${games} --match ${match} --rules classic --placement uniform --seed ${SEED} --workers 1`;
    const timings = [];
    for (let round = 1; round <= ROUNDS; round++) {
      const timing = await once(`${name} timing ${round}`, () => {
        const before = yardstick("parity", 300_000);
        const [{ gamesPerSecond }] = bataille("simulate", name, ...flags.split(" ")).strategies;
        return { gamesPerSecond, slower: (before + yardstick("parity", 300_000)) / 2 / gamesPerSecond };
      });
      timings.push(timing);
    }
    const [speed, slower] = ["gamesPerSecond", "slower"].map((key) => median(timings.map((one) => one[key])));
    const label = `\`${name}\`${match > 1 ? `, in matches of ${match}` : ""}`;
    rows.push([label, formatCount(games), rounded(speed), `1/${rounded(slower)}`]);
  }
  return rows;
}

if (!Object.hasOwn(TABLES, wanted)) {
  console.error(`name a table: ${Object.keys(TABLES).join(", ")}`);
  process.exit(2);
}
const [titles, ...rows] = await TABLES[wanted]();
const table = [titles, titles.map((_, column) => (column === 0 ? "---" : "--:")), ...rows]
  .map((cells) => `| ${cells.join(" | ")} |\n`)
  .join("");
console.log(table);
const old = RegExp(`(?<=<!-- ${wanted} -->\\n)[\\s\\S]*(?=<!-- end of ${wanted} -->)`);
writeFileSync(PAGE, readFileSync(PAGE, "utf8").replace(old, table));
