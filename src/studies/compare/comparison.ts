import type { Differences, Gap } from "../../analysis/differences.js";
import { pairedEstimate, unpairedEstimate } from "../../analysis/estimate.js";
import { type StrategySummary, summarise, type Tally } from "../../analysis/tally.js";
import { type Judgement, judge, type Standard, winRate } from "../../analysis/verdict.js";
import type { FailedStrategy } from "../../formats/summary-csv.js";

/** What a comparison found. `compare --json` prints exactly this. */
export interface Comparison {
  version: 1;
  /** Each is `null` where files differ, or do not say. */
  seed: string | null;
  placement: string | null;
  rules: string | null;
  /** In the order given. `histogram` counts the games that took `min`, `min + 1`… shots. */
  strategies: (StrategySummary & { histogram: number[] })[];
  failed: FailedStrategy[];
  /** Every pair, with `a` given before `b`. All their intervals hold at once, 95 times in 100. */
  pairs: Pair[];
  margin: number;
  /** With `failIfWorse`: whether the second strategy is shown to be worse than the first by more than the margin. */
  worse?: boolean;
  /** What a reader of the verdict should know. */
  notes: string[];
}

export interface Pair extends Judgement {
  a: string;
  b: string;
  /** The one that needs fewer shots, exactly when the interval excludes 0. */
  better: string | null;
  /** How often `a` would win a duel, a tie counting as a half. */
  winRate: number;
  /** Whether they were compared on the same boards, and on how many games. */
  paired: boolean;
  games: number;
  /** In a comparison of two, the games that each lost worst to the other. */
  worstGames?: { a: LostGame[]; b: LostGame[] };
}

export interface LostGame extends Gap {
  /** The command that replays the loser's game. */
  replay: string | null;
}

/** What there is to compare, whether it was just played or read from files. */
export interface Evidence extends Pick<Comparison, "seed" | "placement" | "rules" | "failed" | "notes"> {
  readonly tallies: readonly Tally[];
  /** By the strategies' indexes, `a` before `b`. Nothing for two that shared no boards. */
  differences(a: number, b: number): Differences | undefined;
  replay(strategy: number, game: number): string | null;
}

export const DEFAULT_MARGIN = 0.1;

export function pairsAmong(count: number): [number, number][] {
  const indexes = Array.from({ length: count }, (_, index) => index);
  return indexes.flatMap((a) => indexes.slice(a + 1).map((b): [number, number] => [a, b]));
}

export function conclude(evidence: Evidence, standard: Omit<Standard, "pairs">): Comparison {
  const { seed, placement, rules, tallies, failed } = evidence;
  const indexes = pairsAmong(tallies.length);
  const pairs = indexes.map(([a, b]) => pairOf(evidence, a, b, { ...standard, pairs: indexes.length }));
  const strategies = summarise(tallies).map((summary, at) => ({
    ...summary,
    histogram: Array.from(tallies[at].shots.counts.subarray(summary.min, summary.max + 1)),
  }));
  const notes = [...evidence.notes];
  if (placement?.startsWith("boards:")) notes.push("The verdict holds for these boards only.");
  return { version: 1, seed, placement, rules, strategies, failed, pairs, margin: standard.margin, notes };
}

function pairOf(evidence: Evidence, first: number, second: number, standard: Standard): Pair {
  const [a, b] = [evidence.tallies[first], evidence.tallies[second]];
  const differences = evidence.differences(first, second);
  const estimate = differences
    ? pairedEstimate(differences.moments())
    : unpairedEstimate(a.shots.moments(), b.shots.moments());
  const judgement = judge(estimate, standard);
  const lostBy = (strategy: number, gaps: Gap[]): LostGame[] =>
    gaps.map((gap) => ({ ...gap, replay: evidence.replay(strategy, gap.game) }));
  return {
    a: a.name,
    b: b.name,
    ...judgement,
    better: judgement.verdict !== "decided" ? null : (judgement.difference < 0 ? a : b).name,
    winRate: winRate(a.shots, b.shots),
    paired: differences !== undefined,
    games: estimate.games,
    ...(differences &&
      standard.pairs === 1 && {
        worstGames: { a: lostBy(first, differences.worstForA), b: lostBy(second, differences.worstForB) },
      }),
  };
}
