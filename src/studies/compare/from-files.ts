import { Differences } from "../../analysis/differences.js";
import type { GameStore } from "../../analysis/game-store.js";
import { MAX_STRATEGIES } from "../../hosts/entrant.js";
import { formatCount, plural } from "../../input/count.js";
import { InputError, quote } from "../../input/errors.js";
import { replayCommand } from "../../runs/command-line.js";
import { findBuiltIn } from "../../strategies/catalogue.js";
import type { Evidence } from "./comparison.js";
import { readSeries, resultOf, type Series, shotsOf } from "./series.js";

/** Reads results files: shards are joined, and a before and an after are told apart by their files. */
export async function evidenceFromFiles(files: readonly string[], signal?: AbortSignal): Promise<Evidence> {
  const notes: string[] = [];
  const all = await readSeries(files, notes, signal);
  const groups = [...groupBy(all, ({ strategy }) => strategy).values()].flatMap(splitNamesakes);
  if (groups.length > MAX_STRATEGIES)
    throw new InputError(`the files hold over ${MAX_STRATEGIES} strategies: compare fewer`);
  groups.sort((a, b) => all.indexOf(a[0]) - all.indexOf(b[0]));
  const contenders = groups.map((group) => join(group, labelOf(group, groups), notes));
  noteLoneRows(contenders, notes);

  const agreed = (setting: "seed" | "rules" | "placement"): string | null =>
    all.every((series) => series[setting] === all[0][setting]) ? all[0][setting] : null;
  return {
    seed: agreed("seed"),
    rules: agreed("rules"),
    placement: agreed("placement"),
    tallies: contenders.map(({ tally }) => tally),
    failed: [],
    notes,
    differences: (a, b) => differencesOf(contenders[a], contenders[b], notes),
    replay: (strategy, game) => replayOf(contenders[strategy], game),
  };
}

function groupBy(all: readonly Series[], keyOf: (series: Series) => string): Map<string, Series[]> {
  const groups = new Map<string, Series[]>();
  for (const series of all) groups.set(keyOf(series), [...(groups.get(keyOf(series)) ?? []), series]);
  return groups;
}

/** Series with one name are one run if they can be; else one run for each family of file names; else one each. */
function splitNamesakes(namesakes: Series[]): Series[][] {
  const isOneRun = (group: Series[]): boolean =>
    group.every((one, at) => group.slice(0, at).every((other) => areShards(one, other)));
  if (isOneRun(namesakes)) return [namesakes];
  const families = groupBy(namesakes, ({ file }) => file.replace(/\d+(\D*)$/, "$1"));
  return [...families.values()].flatMap((family) =>
    isOneRun(family) ? [family] : family.map((series) => [series]),
  );
}

/** Shards may overlap, if they agree where they do and each has games of its own. */
function areShards(one: Series, other: Series): boolean {
  if (one.seed !== other.seed || one.games.size === 0 || other.games.size === 0) return false;
  let shared = 0;
  let agree = true;
  one.games.forEachShared(other.games, (_, mine, theirs) => {
    shared++;
    agree &&= mine === theirs;
  });
  return agree && shared < Math.min(one.games.size, other.games.size);
}

function labelOf(group: Series[], groups: Series[][]): string {
  const [{ strategy, file, seed }] = group;
  const namesakes = groups.filter((other) => other !== group && other[0].strategy === strategy);
  if (namesakes.length === 0) return strategy;
  const sharesFile = namesakes.some((other) => other[0].file === file);
  return `${strategy} (${file}${group.length > 1 ? ` +${group.length - 1}` : ""}${sharesFile ? `, seed ${seed}` : ""})`;
}

function join([first, ...others]: Series[], label: string, notes: string[]): Series {
  const rows = others.reduce((sum, { games }) => sum + games.size, first.games.size);
  for (const other of others) first.games.absorb(other.games);
  if (rows > first.games.size)
    note(notes, `The files overlap on ${plural(rows - first.games.size, "game")}; each is counted once.`);
  const { tally } = first;
  tally.name = label;
  first.games.forEach((_, row) => {
    tally.add(shotsOf(row), resultOf(row));
  });
  noteGaps(first.games, notes);
  return first;
}

/** A spreadsheet's total, or a name that was mistyped once, reads as a strategy of its own. */
function noteLoneRows(contenders: readonly Series[], notes: string[]): void {
  const lone = contenders.filter(({ tally }) => tally.shots.total === 1);
  if (lone.length === contenders.length) return;
  for (const { strategy, file } of lone)
    note(
      notes,
      `${file} has a single row for ${quote(strategy)}: if it is a total or a slip, remove or mend it.`,
    );
}

function noteGaps(games: GameStore, notes: string[]): void {
  const shown: string[] = [];
  let missing = 0;
  let previous: number | undefined;
  games.forEach((game) => {
    const gap = game - (previous ?? game - 1) - 1;
    if (gap > 0 && shown.length < 4) shown.push(gap === 1 ? `${game - 1}` : `${game - gap} to ${game - 1}`);
    missing += gap;
    previous = game;
  });
  const where = shown.length > 3 ? `${shown.slice(0, 3).join(", ")} and more` : shown.join(", ");
  if (missing > 0)
    note(notes, `There is a gap of ${plural(missing, "game")} (${where}): is a shard missing?`);
}

function differencesOf(a: Series, b: Series, notes: string[]): Differences | undefined {
  const differences = new Differences();
  if (a.seed === b.seed) {
    a.games.forEachShared(b.games, (game, ofA, ofB) => differences.add(game, shotsOf(ofA), shotsOf(ofB)));
  }
  if (differences.count === 0) {
    note(
      notes,
      `The comparison is unpaired where ${whyUnpaired(a, b)}, so it needs more games for the same certainty.`,
    );
    return undefined;
  }
  if (differences.count < Math.max(a.games.size, b.games.size)) {
    note(
      notes,
      `Not all played the same games: a pair is compared on the ${formatCount(differences.count)} that both played.`,
    );
  }
  return differences;
}

function whyUnpaired(a: Series, b: Series): string {
  if (a.games.size === 0 || b.games.size === 0) return "rows lack a game number or a seed";
  return a.seed === b.seed ? "the strategies have no game in common" : "the games come from different seeds";
}

/** A name from a file is never put forward as something to run, unless it is a built-in's. */
function replayOf({ strategy, seed, rules, placement }: Series, game: number): string | null {
  if (seed === null || rules === null || placement === null) return null;
  const origin = {
    settings: { seed, rules, placement },
    boardFiles: placement.startsWith("boards:") ? ["FILE"] : [],
  };
  return replayCommand(origin, { spec: findBuiltIn(strategy) ? strategy : "STRATEGY" }, game);
}

function note(notes: string[], text: string): void {
  if (!notes.includes(text)) notes.push(text);
}
