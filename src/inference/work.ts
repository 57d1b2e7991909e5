/** A long computation. It yields every few milliseconds, so that its caller can handle signals and timers. */
export type Work<Value> = Generator<void, Value>;

/** Runs it to its end, without pausing. */
export function resultOf<Value>(work: Work<Value>): Value {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
