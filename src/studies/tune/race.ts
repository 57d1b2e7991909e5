import { Differences } from "../../analysis/differences.js";
import { estimateOnTheseBoards } from "../../analysis/estimate.js";
import type { Entrant } from "../../hosts/entrant.js";
import type { Candidates } from "./candidates.js";
import type { Point } from "./space.js";

/** What some points scored on the same games. */
export interface Stage {
  readonly points: readonly Point[];
  /** Mean shots. One that dropped out has the worst of the others'. */
  readonly means: readonly number[];
  /** The variance of a mean, apart from the luck that they all share. */
  readonly noise: number;
}

export interface Race {
  readonly stages: readonly Stage[];
  /** The fewest shots among those that finished. Nobody wins if all dropped out. */
  readonly winner: Point | undefined;
  /** The first point, unless the winner beat it by more than luck explains. */
  readonly leader: Point | undefined;
}

export interface Course {
  readonly candidates: Candidates;
  readonly match: number;
  entrantAt(point: Point): Entrant;
}

/** In standard errors. The winner is the luckiest of many, so the usual two are not enough. */
const CLEAR_LEAD = 3;

interface Runner {
  readonly point: Point;
  readonly entrant: Entrant;
  shots: number;
}

/**
 * Successive halving: the points play the same games, and the worse half leaves after each stage. The first point
 * stays, as the one to beat. `matches` is the budget, which must pay for a match each in every stage.
 */
export async function race(
  points: readonly Point[],
  stageCount: number,
  matches: number,
  { candidates, match, entrantAt }: Course,
): Promise<Race> {
  let runners: Runner[] = points.map((point) => ({ point, entrant: entrantAt(point), shots: 0 }));
  const [favourite] = runners;
  const stages: Stage[] = [];
  let games = 0;
  /** The variance of a runner's total. */
  let noise = 0;
  for (let left = stageCount; left > 0 && runners.length > (games > 0 ? 1 : 0); left--) {
    const count = match * Math.floor(matches / stageCount / runners.length);
    const columns = await candidates.play(
      runners.map(({ entrant }) => entrant),
      count,
    );
    const finished = columns.filter((column) => column !== undefined);
    if (finished.length === 0) return { stages, winner: undefined, leader: undefined };
    const totals = columns.map((column) => column?.reduce((sum, shots) => sum + shots, 0));
    const worst = Math.max(...totals.map((total) => total ?? 0));
    const stage = {
      points: runners.map(({ point }) => point),
      means: totals.map((total) => (total ?? worst) / count),
      noise: noiseOf(finished, match),
    };
    stages.push(stage);
    games += count;
    noise += stage.noise * count ** 2;
    for (const [at, runner] of runners.entries()) runner.shots += totals[at] ?? 0;
    const staying = Math.max(1, Math.ceil(runners.length / 2));
    runners = runners
      .filter((_, at) => columns[at])
      .sort((a, b) => a.shots - b.shots || Number(b === favourite) - Number(a === favourite))
      .filter((runner, rank) => rank < staying || runner === favourite);
  }
  const [winner] = runners;
  const holds =
    runners.includes(favourite) && favourite.shots - winner.shots <= CLEAR_LEAD * Math.sqrt(2 * noise);
  return { stages, winner: winner.point, leader: (holds ? favourite : winner).point };
}

/** From the differences between neighbours in the list. The median ignores the few that forfeit games. */
function noiseOf(columns: readonly Uint16Array[], match: number): number {
  const variances = columns.slice(1).map((column, at) => {
    const differences = new Differences({ match });
    differences.addColumns(0, column, columns[at]);
    return estimateOnTheseBoards(differences.sample()).error ** 2 / 2;
  });
  return variances.sort((a, b) => a - b)[variances.length >> 1] ?? 1;
}
