import { type Range, restOf } from "../batch/range.js";
import { StartFault } from "../hosts/faults.js";
import type { Matchup } from "../hosts/matchup.js";
import { joinScores, type Scores, sliceScores } from "../hosts/scores.js";
import { InputError } from "../input/errors.js";
import { failureText, type Origin } from "./command-line.js";

export const GAMES_TO_WIN_ONE = 20;

/**
 * Has a user's shooter play from game 0 until its first win, and throws if none comes. Always the same
 * games, so that every shard of a run agrees. Returns their scores.
 */
export async function screen(origin: Origin, matchup: Matchup): Promise<Scores> {
  const { history, job } = matchup.shooter;
  const played: Scores[] = [];
  for (;;) {
    played.push(await matchup.play({ first: played.length, count: 1 }));
    const [failure] = played[0].failures;
    if (history.neverAnswered) throw new StartFault(job.entrant.label, failure.detail, failure.result);
    if (played[played.length - 1].failures.length === 0) return joinScores(played);
    if (played.length === GAMES_TO_WIN_ONE || history.retirement) {
      const first = failureText(origin, job.entrant, failure);
      throw new InputError(
        `${job.entrant.label} lost all of its first ${played.length} games, from ${first}`,
      );
    }
  }
}

/** Games that a shooter played before the run began. */
export interface Opening {
  /** Absent if they are no games of the run. */
  readonly first?: number;
  readonly scores: Scores;
}

/** Plays a range, but takes from the opening those of its first games that are there. */
export async function playAfter({ first, scores }: Opening, matchup: Matchup, range: Range): Promise<Scores> {
  if (first === undefined || range.first < first) return matchup.play(range);
  const reused = Math.min(range.count, first + scores.shots.length - range.first);
  if (reused <= 0) return matchup.play(range);
  const part = sliceScores(scores, first, { first: range.first, count: reused });
  return reused === range.count ? part : joinScores([part, await matchup.play(restOf(range, reused))]);
}
