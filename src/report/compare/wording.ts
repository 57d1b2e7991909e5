import { formatCount, plural } from "../../input/count.js";
import type { Candidate, Comparison, LostGame, Pair } from "../../studies/compare/comparison.js";
import { byRank, pivotOf, shownPairs } from "../../studies/compare/shown-pairs.js";
import { forfeitNotes, intervalText, settingsText, signed, summaryTable } from "../summary-table.js";
import type { Table } from "../table.js";
import { type BreakdownText, wordBreakdown } from "./breakdown-wording.js";

/** Stands before a list's `replayBoth`. */
export const BOTH = "the first, side by side";

/** A comparison in plain words and tables, which the terminal, Markdown and the report each lay out. */
export interface ComparisonText {
  readonly heading: string;
  readonly ranked: Comparison["strategies"];
  readonly leaderboard: Table;
  readonly pairs: readonly Pair[];
  readonly pairTable: Table;
  readonly worstGames: readonly {
    title: string;
    games: readonly { text: string; replay: string | null }[];
    /** The command that shows both strategies in the worst of them. */
    replayBoth: string | null;
  }[];
  readonly breakdown?: BreakdownText;
  readonly notes: readonly string[];
  /** A line for each strategy that a gate judged. */
  readonly gate: readonly { text: string; worse: boolean }[];
}

export function wordComparison(comparison: Comparison): ComparisonText {
  const [ranked, baseline, pairs] = [byRank(comparison), pivotOf(comparison), shownPairs(comparison)];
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
    breakdown: comparison.explain && wordBreakdown(comparison, comparison.explain),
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
    replayBoth: games[0]?.replayBoth ?? null,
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
