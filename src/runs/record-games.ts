import type { Range } from "../batch/range.js";
import { playInOrder, unlessAborted } from "../batch/runner.js";
import type { Trace } from "../formats/trace.js";
import type { Entrant } from "../hosts/entrant.js";
import type { Failure } from "../hosts/scores.js";
import { LocalExecutor } from "./local-executor.js";
import type { Plan } from "./plan.js";
import { tracer } from "./tracer.js";

export interface Recording {
  readonly traces: Trace[];
  readonly failures: Failure[];
  /** The time that the strategy took. */
  seconds: number;
}

/** Plays a few of a plan's games with one strategy, range after range, and keeps every shot. */
export async function recordGames(
  plan: Plan,
  entrant: Entrant,
  ranges: readonly Range[],
  { heat, stopAtTimeout, signal }: { heat?: boolean; stopAtTimeout?: boolean; signal?: AbortSignal },
): Promise<Recording> {
  const games = { ...plan.games, record: heat ? "heat" : "shots" } as const;
  const count = ranges.reduce((sum, range) => sum + range.count, 0);
  const executor = new LocalExecutor({
    ...plan,
    games,
    entrants: [entrant],
    workers: 1,
    range: { first: 0, count },
  });
  const trace = tracer(games, plan.settings, [entrant.label]);
  const recording: Recording = { traces: [], failures: [], seconds: 0 };
  try {
    await unlessAborted(executor.start({ screen: false }), signal);
    for (const range of ranges) {
      for await (const chunk of playInOrder(executor, range, { signal })) {
        recording.traces.push(...trace(chunk));
        recording.failures.push(...chunk.strategies[0].failures);
        recording.seconds += chunk.seconds;
        if (stopAtTimeout && recording.failures.some(({ result }) => result === "timeout")) return recording;
      }
    }
    return recording;
  } finally {
    await executor.close();
  }
}
