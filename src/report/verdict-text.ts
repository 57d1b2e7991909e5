import { formatCount, plural } from "../input/count.js";
import type { Comparison, LostGame, Pair } from "../studies/compare/comparison.js";
import { forfeitNotes, intervalText, settingsText, summaryTable } from "./summary-table.js";
import type { Table } from "./table.js";

/** Past this many strategies, only neighbouring ranks are shown. */
const ALL_PAIRS_UP_TO = 6;

/** A comparison in plain words and tables, which the terminal, Markdown and the report each lay out. */
export interface Telling {
  readonly heading: string;
  readonly ranked: Comparison["strategies"];
  readonly leaderboard: Table;
  /** The pairs worth showing, each with its better-ranked strategy as `a`. */
  readonly pairs: readonly Pair[];
  readonly pairTable: Table;
  readonly worstGames: readonly {
    title: string;
    games: readonly { text: string; replay: string | null }[];
  }[];
  readonly notes: readonly string[];
  readonly gate: string | undefined;
}

export function tell(comparison: Comparison): Telling {
  const ranked = comparison.strategies.toSorted((a, b) => a.rank - b.rank);
  const place = (name: string): number => ranked.findIndex((strategy) => strategy.name === name);
  const pairs = comparison.pairs
    .map((pair) => (place(pair.a) < place(pair.b) ? pair : reversed(pair)))
    .filter(({ a, b }) => ranked.length <= ALL_PAIRS_UP_TO || place(b) === place(a) + 1)
    .sort((one, other) => place(one.a) - place(other.a) || place(one.b) - place(other.b));
  const sameGames = ranked.every(({ games }) => games === ranked[0].games);
  const hidden = pairs.length < comparison.pairs.length;
  return {
    heading: [sameGames ? `${plural(ranked[0].games, "game")} each` : "", settingsText(comparison)]
      .filter(Boolean)
      .join(", "),
    ranked,
    leaderboard: summaryTable(ranked, true),
    pairs,
    pairTable: {
      header: ["a", "b", "a − b", "95% interval", "a wins duel", "verdict"],
      rows: pairs.map((pair) => [
        pair.a,
        pair.b,
        signed(pair.difference, pair),
        intervalText(pair.low, pair.high, (end) => signed(end, pair)),
        `${(100 * pair.winRate).toFixed(1)}%`,
        verdictText(pair, comparison.margin),
      ]),
      textColumns: [0, 1, 5],
    },
    worstGames: pairs.flatMap(({ a, b, worstGames }) =>
      worstGames
        ? [losses(a, b, worstGames.a), losses(b, a, worstGames.b)].filter(({ games }) => games.length > 0)
        : [],
    ),
    notes: [
      ...forfeitNotes(comparison),
      ...comparison.notes,
      ...(hidden
        ? [`Only neighbouring ranks are shown; --json has all ${comparison.pairs.length} pairs.`]
        : []),
    ],
    gate: gateText(comparison),
  };
}

export function verdictText(pair: Pair, margin: number): string {
  const unpaired = pair.paired ? "" : " (unpaired)";
  if (pair.verdict === "identical") return "played identically";
  if (pair.verdict === "equal") return `equal within ${margin} shots${unpaired}`;
  if (pair.verdict === "decided") {
    const slight = Math.max(Math.abs(pair.low ?? 0), Math.abs(pair.high ?? 0)) <= margin;
    return `${pair.better} is better${slight ? `, by under ${margin} shots` : ""}${unpaired}`;
  }
  const hope =
    pair.gamesNeeded === null
      ? ""
      : `: about ${formatCount(pair.gamesNeeded)} games would narrow it to ${margin} shots`;
  return `too close to call${unpaired}${hope}`;
}

function reversed(pair: Pair): Pair {
  const negated = (end: number | null): number | null => (end === null ? null : 0 - end);
  return {
    ...pair,
    a: pair.b,
    b: pair.a,
    difference: 0 - pair.difference,
    low: negated(pair.high),
    high: negated(pair.low),
    winRate: 1 - pair.winRate,
    worstGames: pair.worstGames && { a: pair.worstGames.b, b: pair.worstGames.a },
  };
}

/** With enough decimals that an interval which excludes 0 is seen to. */
function signed(value: number, { low, high }: Pair): string {
  const nearest = Math.min(Math.abs(low ?? 1), Math.abs(high ?? 1)) || 1;
  const decimals = Math.min(6, Math.max(2, Math.ceil(-Math.log10(nearest))));
  return `${value > 0 ? "+" : ""}${value.toFixed(decimals)}`;
}

function losses(loser: string, winner: string, games: readonly LostGame[]): Telling["worstGames"][number] {
  return {
    title: `Where ${loser} lost worst to ${winner}`,
    games: games.map(({ game, a, b, replay }) => ({
      text: `${Math.max(a, b)} shots to ${Math.min(a, b)} in game ${game}`,
      replay,
    })),
  };
}

function gateText({ worse, pairs: [pair], margin }: Comparison): string | undefined {
  if (worse === undefined) return undefined;
  const claim = `worse than ${pair.a} by more than ${margin} shots`;
  if (worse) return `Gate failed: ${pair.b} is ${claim}.`;
  const cleared = pair.low !== null && pair.low >= -margin;
  return cleared
    ? `Gate passed: ${pair.b} is not ${claim}.`
    : `Gate passed: ${pair.b} is not shown to be ${claim}, though it may be.`;
}
