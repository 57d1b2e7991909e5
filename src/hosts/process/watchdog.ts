import type { TimeLimits } from "../pool.js";

/** Where watched work stands. `mark` changes whenever it advances, and must do so within `limitMs`. */
export interface Sign {
  readonly mark: unknown;
  readonly limitMs: number;
}

const LOOKS_PER_LIMIT = 5;

/** How often to look, so that no limit is missed by much. */
export function watchPeriodMs({ moveMs, startMs }: TimeLimits): number {
  return Math.max(2, Math.min(moveMs, startMs) / LOOKS_PER_LIMIT);
}

/**
 * Calls `onStall` once the work has stood still for longer than its limit, and returns the function
 * that stops watching. It counts its own looks and reads no clock, so the work pays nothing per move,
 * and a suspended laptop is no timeout.
 */
export function watch(look: () => Sign, limits: TimeLimits, onStall: () => void): () => void {
  const periodMs = watchPeriodMs(limits);
  let lastMark: unknown = Symbol("before the first look");
  let stillMs = 0;
  const timer = setInterval(() => {
    const { mark, limitMs } = look();
    stillMs = mark === lastMark ? stillMs + periodMs : 0;
    lastMark = mark;
    if (stillMs < limitMs) return;
    clearInterval(timer);
    onStall();
  }, periodMs);
  return () => clearInterval(timer);
}
