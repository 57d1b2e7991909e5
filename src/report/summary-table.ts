import type { StrategySummary } from "../analysis/tally.js";
import { formatCount, plural } from "../input/count.js";
import { formatSeconds } from "../input/duration.js";
import { FORFEITS } from "../naval/result.js";
import type { RunSummary } from "../runs/run.js";
import { oneLine, type Paint, SGR } from "./style.js";
import { type Table, terminalTable } from "./table.js";

/** Under this, a strategy's time is mostly that of its warm-up, and two equal strategies can differ severalfold. */
const MEASURABLE_SECONDS = 0.25;

export const SHOTS_CAPTION = "Shots to sink the whole fleet. Fewer is better.";

/** What `simulate` prints. */
export function describeRun(run: RunSummary, paint: Paint): string {
  const { games } = run.strategies[0];
  const from = run.firstGame > 0 ? ` from game ${run.firstGame}` : "";
  const rates = run.strategies.some(isMeasured) ? "; games/s is for one worker" : "";
  return [
    oneLine(`${plural(games, "game")}${from}, ${settingsText(run)}`),
    "",
    SHOTS_CAPTION,
    terminalTable(summaryTable(run.strategies), paint),
    "",
    ...[...forfeitNotes(run), ...run.notes, ...attemptsNote(run)].map(oneLine),
    paint(
      SGR.dim,
      `${plural(games * run.strategies.length, "game")} in ${formatSeconds(run.seconds)}${rates}`,
    ),
  ].join("\n");
}

function attemptsNote({ attempts, placement }: RunSummary): string[] {
  if (attempts === null) return [];
  const drawer = placement.startsWith("retry") ? "The retry loop" : "The placement";
  return [
    `${drawer} took a mean of ${attempts.toFixed(2)} attempts to place a fleet (the CSV's attempts, not shots).`,
  ];
}

function isMeasured({ seconds }: StrategySummary): boolean {
  return seconds !== null && seconds >= MEASURABLE_SECONDS;
}

export function settingsText(run: Record<"rules" | "placement" | "seed", string | null>): string {
  const known = (["rules", "placement", "seed"] as const).filter((name) => run[name] !== null);
  return known.map((name) => `${name} ${run[name]}`).join(", ");
}

/** Columns that have nothing to say, such as forfeits in a run without any, are left out. */
export function summaryTable(strategies: readonly StrategySummary[], ranked = false): Table {
  const some = (test: (strategy: StrategySummary) => boolean): boolean => strategies.some(test);
  const columns: [string, (strategy: StrategySummary) => string | number, boolean?][] = [
    ["#", ({ rank }) => rank, ranked],
    ["strategy", ({ name }) => name],
    ["games", ({ games }) => formatCount(games), some(({ games }) => games !== strategies[0].games)],
    ["mean", ({ mean }) => mean.toFixed(2)],
    ["95% interval", ({ low, high }) => intervalText(low, high, (end) => end.toFixed(2))],
    ["sd", ({ sd }) => sd.toFixed(2)],
    ["min", ({ min }) => min],
    ["median", ({ median }) => median],
    ["p95", ({ p95 }) => p95],
    ["max", ({ max }) => max],
    ["forfeits", ({ forfeits }) => formatCount(forfeits), some(({ forfeits }) => forfeits > 0)],
    ["games/s", (one) => rateText(isMeasured(one) ? one.gamesPerSecond : null), some(isMeasured)],
  ];
  const shown = columns.filter(([, , wanted]) => wanted !== false);
  return {
    header: shown.map(([title]) => title),
    rows: strategies.map((strategy) => shown.map(([, cell]) => String(cell(strategy)))),
    textColumns: [ranked ? 1 : 0],
  };
}

export function intervalText(
  low: number | null,
  high: number | null,
  format: (end: number) => string,
): string {
  return low === null || high === null ? "unknown" : `${format(low)} to ${format(high)}`;
}

/** With enough decimals that an interval which excludes 0 is seen to. */
export function signed(value: number, { low, high }: Record<"low" | "high", number | null>): string {
  const nearest = Math.min(Math.abs(low ?? 1), Math.abs(high ?? 1)) || 1;
  const decimals = Math.min(6, Math.max(2, Math.ceil(-Math.log10(nearest))));
  return `${value > 0 ? "+" : ""}${value.toFixed(decimals)}`;
}

/** A line for each strategy that forfeited games or was left out. */
export function forfeitNotes({ strategies, failed }: Pick<RunSummary, "strategies" | "failed">): string[] {
  const forfeiting = strategies.filter(({ forfeits }) => forfeits > 0);
  return [
    ...forfeiting.map(({ name, forfeits, forfeitsByKind }) => {
      const kinds = FORFEITS.filter((kind) => forfeitsByKind[kind] > 0);
      const counts = kinds.map((kind) => `${formatCount(forfeitsByKind[kind])} ${kind}`).join(", ");
      return `${name} forfeited ${plural(forfeits, "game")} (${counts}), each counted as the shot limit.`;
    }),
    ...failed.map(({ cause }) => `failed: ${cause.split("\n")[0]}`),
  ];
}

function rateText(rate: number | null): string {
  if (rate === null) return "-";
  const rounded = Number(rate.toPrecision(3));
  return rounded >= 100 ? formatCount(rounded) : String(rounded);
}
