import { Differences } from "../../analysis/differences.js";
import { estimateOnTheseBoards } from "../../analysis/estimate.js";
import { wholeMatches } from "../../batch/range.js";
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

export interface Course {
  readonly candidates: Candidates;
  readonly match: number;
  entrantAt(point: Point): Entrant;
  /** Hears who is ahead, each time that all have played the same games. */
  onLeader(point: Point): void;
}

export interface Terms {
  /** How many times the field is halved. */
  readonly halvings: number;
  /** The budget, which must pay for a match each before every halving. */
  readonly matches: number;
  /** By how many standard errors another point must beat the first. */
  readonly lead: number;
}

/** The games that each plays before a search has a leader. Later stages grow with the games played so far. */
const FIRST_STAGE = 100;
const GROWTH = 4;

interface Runner {
  readonly point: Point;
  readonly entrant: Entrant;
  shots: number;
}

/**
 * Successive halving: the points play the same games, and the worse half leaves, again and again. The first point
 * stays, as the one to beat. There is no winner if all drop out.
 */
export async function race(
  points: readonly Point[],
  { halvings, matches, lead }: Terms,
  course: Course,
): Promise<{ stages: Stage[]; winner?: Point }> {
  const { candidates, match } = course;
  let runners: Runner[] = points.map((point) => ({ point, entrant: course.entrantAt(point), shots: 0 }));
  const [favourite] = runners;
  const stages: Stage[] = [];
  let winner: Point | undefined;
  /** The variance of a runner's total. */
  let noise = 0;
  for (let halved = 0; halved < halvings && (halved === 0 || runners.length > 1); halved++) {
    // In growing stages, so that even a huge budget soon has a best so far.
    for (let left = match * Math.floor(matches / halvings / runners.length); left > 0; ) {
      const size = wholeMatches(Math.max(FIRST_STAGE, (GROWTH * candidates.games) / runners.length), match);
      const count = left < 2 * size ? left : size;
      left -= count;
      const played = await playStage(runners, count, course);
      if (played === undefined) return { stages };
      stages.push(played.stage);
      noise += played.stage.noise * count ** 2;
      runners = played.runners.sort((a, b) => a.shots - b.shots);
      const holds =
        runners.includes(favourite) && favourite.shots - runners[0].shots <= lead * Math.sqrt(2 * noise);
      winner = (holds ? favourite : runners[0]).point;
      course.onLeader(winner);
    }
    runners = runners.filter((runner, rank) => rank < runners.length / 2 || runner === favourite);
  }
  return { stages, winner };
}

/** Adds to the runners' shots, and gives those that are still in, if any are. */
async function playStage(
  runners: readonly Runner[],
  count: number,
  { candidates, match }: Course,
): Promise<{ stage: Stage; runners: Runner[] } | undefined> {
  const columns = await candidates.play(
    runners.map(({ entrant }) => entrant),
    count,
  );
  const finished = columns.filter((column) => column !== undefined);
  if (finished.length === 0) return undefined;
  const totals = columns.map((column) => column?.reduce((sum, shots) => sum + shots, 0));
  const worst = Math.max(...totals.map((total) => total ?? 0));
  for (const [at, runner] of runners.entries()) runner.shots += totals[at] ?? 0;
  const stage = {
    points: runners.map(({ point }) => point),
    means: totals.map((total) => (total ?? worst) / count),
    noise: noiseOf(finished, match),
  };
  return { stage, runners: runners.filter((_, at) => columns[at]) };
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
