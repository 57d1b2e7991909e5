import { parseCount } from "../input/count.js";
import { resolveSeed } from "../random/seed.js";
import { usableCores } from "./cores.js";
import { type Range, type RangeOptions, resolveRange } from "./range.js";
import type { Controls } from "./runner.js";

/** What every batch takes, whatever the game. */
export interface BatchOptions extends RangeOptions, Controls {
  /** Any text: `"1"` by default, and `"random"` draws one. */
  seed?: string | number;
  /** How many games may be played at once: by default, one for each core. */
  workers?: number | string;
}

export interface Batch {
  readonly seed: string;
  readonly range: Range;
  readonly workers: number;
}

const MAX_WORKERS = 256;

export function resolveBatch(options: BatchOptions, match = 1): Batch {
  return {
    seed: resolveSeed(options.seed ?? "1"),
    range: resolveRange(options, match),
    workers: resolveWorkers(options.workers),
  };
}

export function resolveWorkers(workers: BatchOptions["workers"]): number {
  return parseCount("--workers", workers ?? Math.min(usableCores(), MAX_WORKERS), 1, MAX_WORKERS);
}
