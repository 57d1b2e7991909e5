import { closeSync, openSync, writeSync } from "node:fs";
import type { Workers } from "../../batch/workers.js";
import { BotPool, type DialogueListener } from "../../hosts/bot-pool.js";
import { type LaneJob, PLAYER_MODULE } from "../../hosts/job.js";
import { isBot, type Plan } from "../plan.js";
import { botAttempt } from "./bot-lane.js";
import { Guard } from "./guard.js";
import { moduleAttempt } from "./module-lane.js";

/** What users' modules and bots need for one run. Runs of built-ins never load it. */
export class Guests {
  private readonly pool: BotPool;
  private log: number | undefined;

  constructor(
    private readonly plan: Plan,
    private readonly workers: Workers,
  ) {
    this.log = plan.botLog === undefined ? undefined : openSync(plan.botLog, "w");
    this.pool = new BotPool(plan.maxBots, this.log === undefined ? undefined : this.record);
  }

  guard(job: LaneJob): Guard {
    const { limits, warn } = this.plan;
    const attempt = isBot(job.entrant)
      ? botAttempt(this.pool, job, limits)
      : moduleAttempt(this.workers, { module: PLAYER_MODULE, job: { ...job, copied: true }, limits });
    return new Guard(job, attempt, warn);
  }

  async close(): Promise<void> {
    await this.pool.close();
    this.closeLog();
  }

  private readonly record: DialogueListener = (speaker, direction, text) => {
    if (this.log === undefined) return;
    try {
      writeSync(this.log, `${text.replace(/^/gm, () => `${speaker} ${direction} `)}\n`);
    } catch {
      this.plan.warn(
        `cannot write ${this.plan.botLog} any more, so the log stops here: check the free space`,
      );
      this.closeLog();
    }
  };

  private closeLog(): void {
    if (this.log !== undefined) closeSync(this.log);
    this.log = undefined;
  }
}
