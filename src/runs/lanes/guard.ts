import { type Range, restOf } from "../../batch/range.js";
import { isStartFailure, type LaneJob, type RefereedBoard, setUpBoard } from "../../hosts/job.js";
import { emptyScores, type Failure, forfeit, joinScores, type Scores } from "../../hosts/scores.js";
import type { Cell } from "../../naval/grid.js";

/** A game that cost a strategy its thread or its process. */
export interface Loss extends Failure {
  readonly shots: Cell[];
  /** Whether the process never gave a single answer. */
  readonly silent?: boolean;
}

/** Plays a range, or stops at a loss. The games before a loss may be missing, if they went with the thread. */
export type Attempt = (range: Range) => Promise<{ played?: Scores; lost?: Loss }>;

/** When a strategy has wasted enough time. */
const RETIREMENT = { inARow: 5, inAll: 50, share: 0.01 };

/** Makes a user's broken strategy lose games and never the run, and retires one that keeps timing out. */
export class Guard {
  /** Why it was retired, once it is. */
  retirement: string | undefined;
  /** Whether it has never answered, and has already had its time to start. */
  mute = false;

  private started = false;
  private table: RefereedBoard | undefined;
  private readonly counts = { games: 0, timeouts: 0, inARow: 0 };

  constructor(
    private readonly job: LaneJob,
    private readonly attempt: Attempt,
    private readonly warn: (message: string) => void,
  ) {}

  async play(range: Range): Promise<Scores> {
    const parts: Scores[] = [];
    for (let rest = range; rest.count > 0; ) {
      const part = this.retirement ? this.forfeitAll(rest, this.retirement) : await this.playToLoss(rest);
      parts.push(part);
      rest = restOf(rest, part.shots.length);
    }
    return joinScores(parts);
  }

  private async playToLoss(range: Range): Promise<Scores> {
    const began = performance.now();
    const { played, lost } = await this.attemptOrLose(range);
    const seconds = (performance.now() - began) / 1000 - (played?.seconds ?? 0);
    const before =
      played ?? (await this.play({ first: range.first, count: (lost as Loss).game - range.first }));
    this.count(played?.shots.length ?? 0, lost);
    if (lost === undefined) return before;
    const { game, result, detail, shots } = lost;
    const last = this.forfeitAll({ first: game, count: 1 }, detail, result, shots);
    return joinScores([before, { ...last, moves: shots.length, seconds }]);
  }

  /** A strategy that started once and now cannot has lost a game; one that never could is the user's to mend. */
  private async attemptOrLose(range: Range): ReturnType<Attempt> {
    try {
      const outcome = await this.attempt(range);
      this.mute = !this.started && outcome.lost?.silent === true && outcome.lost.result === "timeout";
      this.started = true;
      return outcome;
    } catch (error) {
      if (!this.started || !isStartFailure(error, this.job.entrant)) throw error;
      const result = error.message.includes("--start-timeout") ? "timeout" : "crash";
      return { lost: { game: range.first, result, detail: error.message, shots: [] } };
    }
  }

  private count(finished: number, lost: Loss | undefined): void {
    const { counts } = this;
    const timedOut = lost?.result === "timeout";
    counts.games += finished + (lost ? 1 : 0);
    if (finished > 0 || !timedOut) counts.inARow = 0;
    if (!timedOut || this.retirement) return;
    counts.timeouts++;
    counts.inARow++;
    const often = counts.timeouts >= RETIREMENT.inAll && counts.timeouts > RETIREMENT.share * counts.games;
    if (counts.inARow < RETIREMENT.inARow && !often) return;
    this.retirement = often
      ? `${counts.timeouts} timeouts in ${counts.games} games`
      : `${counts.inARow} timeouts in a row`;
    this.warn(
      `${this.job.entrant.label} is retired after ${this.retirement}, and forfeits the rest of its games`,
    );
  }

  private forfeitAll(
    { first, count }: Range,
    detail: string,
    result: Failure["result"] = "timeout",
    shots: Cell[] = [],
  ): Scores {
    this.table ??= setUpBoard(this.job);
    const scores = emptyScores(count);
    for (let at = 0; at < count; at++) {
      scores.attempts[at] = this.table.deal(first + at);
      forfeit(scores, at, this.job.rules, { game: first + at, result, detail });
      if (this.job.record) scores.records.push({ shots });
    }
    return scores;
  }
}
