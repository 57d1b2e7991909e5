import { PULSE, type Task, type TimeLimits } from "../../batch/player.js";
import type { Range } from "../../batch/range.js";
import { ThreadLost } from "../../batch/thread.js";
import type { Workers } from "../../batch/workers.js";
import { cannotStart, type LaneJob } from "../../hosts/job.js";
import type { Scores } from "../../hosts/scores.js";
import { formatSeconds } from "../../input/duration.js";
import type { Attempt } from "./guard.js";

/** Plays a user's module on a watched thread, which is ended if the module hangs. */
export function moduleAttempt(workers: Workers, task: Task<LaneJob> & { limits: TimeLimits }): Attempt {
  return async (range: Range) => {
    try {
      return { played: await workers.onThread<Scores>(task, range) };
    } catch (error) {
      if (!(error instanceof ThreadLost)) throw error;
      const { why, pulse } = error;
      const game = pulse[PULSE.game];
      const { moveMs, startMs } = task.limits;
      if (game < 0) {
        const late = `it took over ${formatSeconds(startMs / 1000)} to load: look for an endless loop, or raise --start-timeout`;
        throw cannotStart(task.job.entrant, why === "timeout" ? late : error.detail);
      }
      const late = `a move took over ${formatSeconds(moveMs / 1000)}: look for an endless loop, or raise --move-timeout`;
      const shots = Array.from(pulse.subarray(PULSE.trail, PULSE.trail + pulse[PULSE.move]));
      return { lost: { game, result: why, detail: why === "timeout" ? late : error.detail, shots } };
    }
  };
}
