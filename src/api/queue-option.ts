import { InputError } from "../input/errors.js";
import type { RunOptions, RunParts } from "../runs/run.js";

export interface QueueOption {
  /** Has the games played by the workers of a queue: a `redis://` URL, or `true` for the one in `BATAILLE_QUEUE`. */
  queue?: string | boolean;
}

export function queueFor({ queue, botLog, signal }: QueueOption & RunOptions): RunParts["elsewhere"] {
  if (queue === undefined || queue === false) return undefined;
  if (botLog !== undefined)
    throw new InputError("--bot-log cannot follow bots on a --queue: log a game with bataille replay");
  return async (plan, local) =>
    (await import("../queue/queue-executor.js")).QueueExecutor.start(queue, plan, local, signal);
}
