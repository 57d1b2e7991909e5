import { formatCount, plural } from "../../input/count.js";
import { unitNotes } from "../../runs/grouping.js";
import type { Comparison } from "../../studies/compare/comparison.js";
import type { Breakdown, Difference, StrategyBreakdown } from "../../studies/compare/explain/breakdown.js";
import { MEASURES, type Measures } from "../../studies/compare/explain/measures.js";
import { keyPairs } from "../../studies/compare/shown-pairs.js";
import { intervalText, signed } from "../summary-table.js";
import type { Table } from "../table.js";

const LABELS: Measures<string> = {
  hunting: "misses while hunting",
  finishing: "misses while finishing",
  firstHit: "shots to the first hit",
  lastShip: "shots on the last ship",
  repeats: "wasted: repeats",
  impossible: "wasted: no ship could lie",
};

/** What `--explain` found, in plain words and tables. */
export interface BreakdownText {
  readonly title: string;
  readonly caption: string;
  /** One for each key pair, or one for a strategy that is alone. */
  readonly blocks: readonly { name: string; table: Table; sentence?: string }[];
  readonly notes: readonly string[];
}

export function wordBreakdown(comparison: Comparison, breakdown: Breakdown): BreakdownText {
  const { games, strategies } = breakdown;
  const named = (name: string): StrategyBreakdown =>
    strategies.find((strategy) => strategy.name === name) as StrategyBreakdown;
  const pairs = keyPairs(comparison, breakdown.pairs).map((pair) => ({
    name: `${pair.a} and ${pair.b}`,
    table: tableOf([named(pair.a), named(pair.b)], pair),
    sentence: pair.sentence,
  }));
  const sample = games < comparison.strategies[0].games ? "the first " : "";
  return {
    title: "Where the shots go",
    caption: `Means of ${sample}${plural(games, "game")}, played again. Hunting is when no wounded ship is afloat.`,
    blocks: pairs.length > 0 ? pairs : [{ name: strategies[0].name, table: tableOf(strategies) }],
    notes: [
      ...(pairs.length > 0 ? unitNotes(breakdown).map((note) => note.replace(/^The/, "These")) : []),
      ...strategies.flatMap((strategy) => notesOn(strategy, games)),
    ],
  };
}

function tableOf(strategies: readonly StrategyBreakdown[], pair?: Measures<Difference | null>): Table {
  return {
    header: [
      "in a game",
      ...strategies.map(({ name }) => name),
      ...(pair ? ["difference", "95% interval"] : []),
    ],
    rows: MEASURES.map((measure) => [
      LABELS[measure],
      ...strategies.map((strategy) => strategy[measure]?.toFixed(2) ?? "-"),
      ...(pair ? differenceCells(pair[measure]) : []),
    ]),
    textColumns: [0],
  };
}

function differenceCells(gap: Difference | null): string[] {
  if (gap === null) return ["-", "unknown"];
  return [signed(gap.difference, gap), intervalText(gap.low, gap.high, (end) => signed(end, gap))];
}

function notesOn({ name, forfeits, unsettled }: StrategyBreakdown, games: number): string[] {
  const notes = [
    forfeits > 0 &&
      `${name} forfeited ${formatCount(forfeits)} of these ${plural(games, "game")}. Those count for its wasted shots alone, and its other differences are for the games that both won.`,
    unsettled > 0 &&
      `${name} may have wasted more: ${formatCount(unsettled)} of its misses took too long to judge, and are not counted as wasted.`,
  ];
  return notes.filter((note) => note !== false);
}
