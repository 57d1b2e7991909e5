import { type CsvStyle, type CsvValue, csvTable } from "../csv/writer.js";
import type { FailedStrategy } from "../results/summary.js";
import type { Settings } from "../results/writer.js";

/** One player's results in a tournament. */
export interface Standing {
  name: string;
  /** 1 for the most wins. Equal wins share a rank. */
  rank: number;
  /** What hides its fleets. */
  placer: string;
  duels: number;
  wins: number;
  /** The share of its duels that it won, with a 95% interval, which is `null` for a single match. */
  winRate: number;
  low: number | null;
  high: number | null;
  /** Its mean as a shooter, in which a forfeit counts as the shot limit: `null` if no fleet was placed for it. */
  shots: number | null;
  /** The mean shots that sank its fleets: `null` if none was sunk. */
  survives: number | null;
  /** The duels in which it was at fault. */
  forfeits: number;
}

const FIGURES = ["rank", "duels", "wins", "winRate", "low", "high", "shots", "survives", "forfeits"] as const;
const HEADER = [
  ...["player", ...FIGURES.map((figure) => figure.replace("Rate", "_rate"))],
  ...["placer", "failure", "seed", "placement", "rules"],
];

/** One row for each player, in the order given, then one for each that failed. */
export function standingsCsv(
  run: Settings & { players: readonly Standing[]; failed: readonly FailedStrategy[] },
  style: CsvStyle,
): string {
  const settings = [run.seed, run.placement, run.rules];
  const played = run.players.map((player): CsvValue[] => {
    const figures = FIGURES.map((figure) => player[figure] && Number(player[figure].toFixed(6)));
    return [player.name, ...figures, player.placer, null, ...settings];
  });
  const blanks = Array<CsvValue>(HEADER.indexOf("failure") - 1).fill(null);
  const failed = run.failed.map(({ name, cause }) => [
    name,
    ...blanks,
    cause.replace(/\s+/g, " "),
    ...settings,
  ]);
  return csvTable(HEADER, [...played, ...failed], style);
}
