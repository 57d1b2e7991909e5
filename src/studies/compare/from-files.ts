import { Differences } from "../../analysis/differences.js";
import type { GameStore } from "../../analysis/game-store.js";
import { Tally } from "../../analysis/tally.js";
import type { Grouping } from "../../analysis/units.js";
import { MAX_STRATEGIES } from "../../hosts/entrant.js";
import { formatCount, plural } from "../../input/count.js";
import { InputError, quote } from "../../input/errors.js";
import { findBuiltInPlacer } from "../../placers/catalogue.js";
import { gameWords, replayLine } from "../../runs/command-line.js";
import { readPlacement, unitNotes } from "../../runs/grouping.js";
import { findBuiltIn } from "../../strategies/catalogue.js";
import type { Named } from "./baseline.js";
import { type Evidence, ignoresShooter } from "./comparison.js";
import { readSeries, resultOf, type Series, type SeriesOptions, shotsOf } from "./series.js";

export interface FileEvidence extends Evidence {
  readonly names: readonly Named[];
  /** The file that holds the first two strategies, if it does not show which was given first. */
  readonly unordered: string | undefined;
}

/** Reads results files: shards are joined, and a before and an after are told apart by their files. */
export async function evidenceFromFiles(
  files: readonly string[],
  options: SeriesOptions,
): Promise<FileEvidence> {
  const notes: string[] = [];
  const all = await readSeries(files, notes, options);
  const groups = [...groupBy(all, ({ strategy }) => strategy).values()].flatMap(splitNamesakes);
  if (groups.length > MAX_STRATEGIES)
    throw new InputError(`the files hold over ${MAX_STRATEGIES} strategies: compare fewer`);
  groups.sort((a, b) => all.indexOf(a[0]) - all.indexOf(b[0]));
  const contenders = groups.map((group) => join(group, labelOf(group, groups), notes));
  noteLoneRows(contenders, notes);
  noteUnits(contenders, notes);
  const [first, second] = contenders;

  const agreed = (setting: "seed" | "rules" | "placement"): string | null =>
    all.every((series) => series[setting] === all[0][setting]) ? all[0][setting] : null;
  return {
    seed: agreed("seed"),
    rules: agreed("rules"),
    placement: agreed("placement"),
    tallies: contenders.map(({ tally }) => tally),
    failed: [],
    notes,
    names: contenders.map(({ tally }, at) => ({
      label: tally.name,
      aliases: groups[at].map(({ file }) => file),
    })),
    // Two runs in one file have no order either.
    unordered:
      first.file === second?.file && !(first.inRunOrder && first.seed === second.seed)
        ? first.file
        : undefined,
    paired(a, b) {
      const differences = differencesOf(contenders[a], contenders[b], notes);
      return differences && { differences, sample: differences.sample() };
    },
    replay: (strategy, game) => replayOf([contenders[strategy]], game),
    replayBoth: (a, b, game) => replayBothOf(contenders[a], contenders[b], game),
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
  const grouping = groupingIn(first);
  if (grouping.match > 1 && first.games.size === 0) {
    throw new InputError(
      `${first.file} was played in matches of ${formatCount(grouping.match)}, and does not say which games share one: keep its game and seed columns`,
    );
  }
  const tally = first.games.size === 0 ? first.tally : new Tally(label, grouping);
  tally.name = label;
  first.games.forEach((game, row) => {
    tally.add(shotsOf(row), resultOf(row), game);
  });
  noteGaps(first.games, notes);
  return { ...first, tally };
}

/** A file says how long its matches were, but not how many boards were given. */
function groupingIn(...series: Series[]): Grouping {
  return { match: Math.max(...series.map(({ placement }) => readPlacement(placement ?? "").match)) };
}

function noteUnits(contenders: readonly Series[], notes: string[]): void {
  const summaries = contenders.map(({ tally }) => tally.summary(0));
  const alike = summaries.every(({ matches }) => matches === summaries[0].matches);
  notes.push(...(alike ? unitNotes(summaries[0]) : ["The intervals count matches, where a file has them."]));
  if (contenders.some(({ placement }) => placement?.startsWith("boards:"))) {
    notes.push(
      "A results file cannot tell which games repeat a given board, so the intervals take each game for new evidence: for a verdict on other boards, compare the strategies with --boards.",
    );
  }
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
  const differences = new Differences(groupingIn(a, b));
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
function replayOf(shown: readonly Series[], game: number): string | null {
  const [{ seed, rules, placement }] = shown;
  if (seed === null || rules === null || placement === null) return null;
  const { placer, match } = readPlacement(placement);
  const given = placer.startsWith("boards:");
  const isOurs =
    /^(retry|uniform)$/.test(placer) || (findBuiltInPlacer(placer.split(":")[0]) && !placer.includes("#"));
  const words = gameWords({
    seed,
    rules,
    match,
    ...(given ? { boards: ["FILE"] } : { placement: isOurs ? placer : "PLACER" }),
  });
  const specs = shown.map(({ strategy }) => (findBuiltIn(strategy) ? strategy : "STRATEGY"));
  return replayLine(specs, game, words);
}

/** Only for two built-ins, since two placeholders would not say which is which. */
function replayBothOf(a: Series, b: Series, game: number): string | undefined {
  const named = a.strategy !== b.strategy && findBuiltIn(a.strategy) && findBuiltIn(b.strategy);
  return (named && ignoresShooter(a.placement) && replayOf([a, b], game)) || undefined;
}

function note(notes: string[], text: string): void {
  if (!notes.includes(text)) notes.push(text);
}
