import { restOf } from "../../batch/range.js";
import type { Entrant } from "../../hosts/entrant.js";
import { cannotStart } from "../../hosts/job.js";
import { joinScores, type Lane, type Scores } from "../../hosts/scores.js";
import { InputError } from "../../input/errors.js";
import { failureText } from "../command-line.js";
import type { Plan } from "../plan.js";
import type { Guard } from "./guard.js";

const GAMES_TO_WIN_ONE = 20;

/**
 * Has a user's strategy play from game 0 until its first win, and throws if none comes. Always the same
 * games, so that every shard of a run agrees. Returns the lane, which does not play those games twice.
 */
export async function screen(
  plan: Plan,
  entrant: Entrant,
  lane: Lane,
  guard: Guard | undefined,
): Promise<Lane> {
  const played: Scores[] = [];
  do {
    played.push(await lane({ first: played.length, count: 1 }));
    const [failure] = played[0].failures;
    if (guard?.mute) throw cannotStart(entrant, failure.detail);
    if (played.length === GAMES_TO_WIN_ONE || guard?.retirement) {
      if (played.some(isWin)) break;
      const first = failureText(plan, entrant, failure);
      throw new InputError(`${entrant.label} lost all of its first ${played.length} games, from ${first}`);
    }
  } while (!played.some(isWin));

  return async (range) => {
    const known = played.slice(range.first, range.first + range.count);
    const rest = restOf(range, known.length);
    return joinScores(rest.count === 0 ? known : [...known, await lane(rest)]);
  };
}

function isWin(game: Scores): boolean {
  return game.failures.length === 0;
}
