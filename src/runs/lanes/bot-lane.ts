import type { TimeLimits } from "../../batch/player.js";
import { watch } from "../../batch/watchdog.js";
import { playBotGame } from "../../hosts/bot-game.js";
import type { BotPool } from "../../hosts/bot-pool.js";
import { BotFault, type BotProcess } from "../../hosts/bot-process.js";
import { type LaneJob, type RefereedBoard, setUpBoard } from "../../hosts/job.js";
import { emptyScores, firstScores, shotLimitFailure } from "../../hosts/scores.js";
import { formatSeconds } from "../../input/duration.js";
import type { Cell } from "../../naval/grid.js";
import { shooterStream } from "../../naval/strategy.js";
import type { Attempt, Loss } from "./guard.js";

const FLUSH_HINT = "flush standard output after each answer (in Python, print(position, flush=True))";

/** Plays a bot in another process, up to its first forfeit. */
export function botAttempt(pool: BotPool, job: LaneJob, limits: TimeLimits): Attempt {
  const stream = shooterStream(job.seed);
  const spareTables: RefereedBoard[] = [];

  return async ({ first, count }) => {
    const bot = await pool.borrow(job.entrant);
    const table = spareTables.pop() ?? setUpBoard(job);
    const scores = emptyScores(count);
    const stopWatching = watchBot(bot, limits);
    let began = performance.now();
    let lost: Loss | undefined;
    let done = 0;
    try {
      for (; done < count; done++) {
        const game = first + done;
        const shots: Cell[] = [];
        scores.attempts[done] = table.deal(game);
        stream.startGame(game);
        const own = { seed: stream.below(2 ** 32), params: job.entrant.params };
        const cold = bot.answers === 0;
        try {
          await playBotGame(table.referee, bot, own, shots);
          if (!table.referee.won) throw bot.fail("shot-limit", shotLimitFailure(game, job.rules).detail);
        } catch (fault) {
          if (!(fault instanceof BotFault)) throw fault;
          await bot.close();
          const detail = [fault.message, bot.lastWords].filter(Boolean).join("\n");
          lost = { game, result: fault.result, detail, shots, silent: bot.answers === 0 };
          break;
        }
        // A process's start-up is no part of its time per move.
        if (cold) began = bot.firstAnswerAt;
        scores.shots[done] = shots.length;
        scores.moves += shots.length;
        scores.seconds = (performance.now() - began) / 1000;
        if (job.record) scores.records.push({ shots });
      }
    } finally {
      stopWatching();
      spareTables.push(table);
      await pool.giveBack(bot);
    }
    return {
      played: { ...firstScores(scores, first, done), moves: scores.moves, seconds: scores.seconds },
      lost,
    };
  };
}

function watchBot(bot: BotProcess, limits: TimeLimits): () => void {
  const giveUp = (): void => {
    const message =
      bot.answers === 0
        ? `no answer within ${formatSeconds(limits.startMs / 1000)} of starting: ${FLUSH_HINT}, or raise --start-timeout`
        : `no answer within ${formatSeconds(limits.moveMs / 1000)}: ${FLUSH_HINT}, look for an endless loop, or raise --move-timeout`;
    bot.fail("timeout", message);
  };
  return watch(
    () => ({ mark: bot.answers, doing: bot.answers === 0 ? "starting" : "moving" }),
    limits,
    giveUp,
  );
}
