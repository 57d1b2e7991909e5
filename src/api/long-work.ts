import { setImmediate } from "node:timers/promises";
import type { Work } from "../inference/work.js";

/** Does long work in this thread, with pauses in which signals and timers are heard. */
export async function finish<Value>(work: Work<Value>, signal: AbortSignal | undefined): Promise<Value> {
  for (;;) {
    signal?.throwIfAborted();
    const step = work.next();
    if (step.done) return step.value;
    await setImmediate();
  }
}
