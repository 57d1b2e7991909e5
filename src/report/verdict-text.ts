import { formatCount, plural } from "../input/count.js";
import {
  type Candidate,
  type Comparison,
  type LostGame,
  type Pair,
  reversed,
} from "../studies/compare/comparison.js";
import { forfeitNotes, intervalText, settingsText, summaryTable } from "./summary-table.js";
import type { Table } from "./table.js";

/** Past this many strategies, only neighbouring ranks are shown, or each against the baseline. */
const ALL_PAIRS_UP_TO = 6;

/** A comparison in plain words and tables, which the terminal, Markdown and the report each lay out. */
export interface ComparisonText {
  readonly heading: string;
  readonly ranked: Comparison["strategies"];
  readonly leaderboard: Table;
  /** The pairs worth showing, each with the baseline as `b`, or else its better-ranked strategy as `a`. */
  readonly pairs: readonly Pair[];
  readonly pairTable: Table;
  readonly worstGames: readonly {
    title: string;
    games: readonly { text: string; replay: string | null }[];
  }[];
  readonly notes: readonly string[];
  /** A line for each strategy that a gate judged. */
  readonly gate: readonly { text: string; worse: boolean }[];
}

export function wordComparison(comparison: Comparison): ComparisonText {
  const ranked = comparison.strategies.toSorted((a, b) => a.rank - b.rank);
  const place = (name: string): number => ranked.findIndex((strategy) => strategy.name === name);
  // Of two, the better comes first whichever is the baseline.
  const baseline = ranked.length > 2 ? comparison.baseline : undefined;
  const isKey = ({ a, b }: Pair): boolean =>
    baseline === undefined ? place(b) === place(a) + 1 : b === baseline;
  const aside = ({ b }: Pair): number => Number(b !== baseline);
  const pairs = comparison.pairs
    .map((pair) =>
      pair.b === baseline || (pair.a !== baseline && place(pair.a) < place(pair.b)) ? pair : swapped(pair),
    )
    .filter((pair) => ranked.length <= ALL_PAIRS_UP_TO || isKey(pair))
    .sort(
      (one, other) =>
        aside(one) - aside(other) || place(one.a) - place(other.a) || place(one.b) - place(other.b),
    );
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
        ? [
            `Only ${baseline === undefined ? "neighbouring ranks" : `the pairs with ${baseline}`} are shown; --json has all ${comparison.pairs.length} pairs.`,
          ]
        : []),
    ],
    gate: (comparison.gate ?? []).map((one) => ({ text: gateText(one, comparison), worse: one.worse })),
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
  const [needed, units] = pair.boardsNeeded ? [pair.boardsNeeded, "boards"] : [pair.gamesNeeded, "games"];
  if (needed !== null)
    return `too close to call${unpaired}: about ${formatCount(needed)} ${units} would narrow it to ${margin} shots`;
  return `too close to call${unpaired}${pair.boardsNeeded === null ? ": it needs more boards" : ""}`;
}

function swapped(pair: Pair): Pair {
  return {
    ...reversed(pair),
    a: pair.b,
    b: pair.a,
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

function losses(
  loser: string,
  winner: string,
  games: readonly LostGame[],
): ComparisonText["worstGames"][number] {
  return {
    title: `Where ${loser} lost worst to ${winner}`,
    games: games.map(({ game, a, b, replay }) => ({
      text: `${Math.max(a, b)} shots to ${Math.min(a, b)} in game ${game}`,
      replay,
    })),
  };
}

function gateText(
  { name, high, worse }: Candidate,
  { baseline, margin, strategies, gate = [] }: Comparison,
): string {
  const scope = strategies[0].boards === undefined ? "" : " on these boards";
  const claim = `worse than ${baseline} (the baseline) by more than ${margin} shots${scope}`;
  const whom = gate.length > 1 ? ` for ${name}: it` : `: ${name}`;
  if (worse) return `Gate failed${whom} is ${claim}.`;
  return high !== null && high <= margin
    ? `Gate passed${whom} is not ${claim}.`
    : `Gate passed${whom} is not shown to be ${claim}, though it may be.`;
}
