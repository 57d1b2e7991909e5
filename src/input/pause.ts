const PAUSE_EVERY_MS = 50;

/** The items of a long loop, with pauses in which Ctrl-C is heard. It throws once the signal is aborted. */
export async function* withPauses<Item>(items: Iterable<Item>, signal?: AbortSignal): AsyncGenerator<Item> {
  let paused = performance.now();
  for (const item of items) {
    yield item;
    if (performance.now() - paused < PAUSE_EVERY_MS) continue;
    await new Promise((resume) => setTimeout(resume));
    signal?.throwIfAborted();
    paused = performance.now();
  }
}
