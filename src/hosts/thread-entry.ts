// What each worker thread runs: it prepares a task the first time it sees it, then answers its requests.

import { createRequire } from "node:module";
import { type MessagePort, parentPort } from "node:worker_threads";
import { sendable } from "../base/errors.js";
import { putColumnsIn } from "../base/memory.js";
import type { Handler, Prepare, Task, ThreadMessage, ThreadReply } from "./threads.js";

const port = parentPort as MessagePort;
const handlers = new Map<number, Promise<Handler<unknown, unknown>>>();

function prepareTask({ module, job }: Task): Promise<Handler<unknown, unknown>> {
  const { prepare }: { prepare: Prepare<unknown, unknown, unknown> } = createRequire(import.meta.url)(module);
  return prepare(job);
}

async function answer(message: ThreadMessage): Promise<void> {
  if ("forget" in message) return void handlers.delete(message.forget);
  const { id, task, request, memory } = message;
  try {
    if (task) handlers.set(id, prepareTask(task));
    const handle = await (handlers.get(id) as Promise<Handler<unknown, unknown>>);
    putColumnsIn(memory);
    // Shared or copied, never transferred: one detached buffer would slow every typed array in this thread.
    port.postMessage({ reply: await handle(request) } satisfies ThreadReply);
  } catch (error) {
    port.postMessage(sendable(error) satisfies ThreadReply);
  }
}

// One after another, since replies are told apart by their order, and each has the thread's columns to itself.
let answering = Promise.resolve();
port.on("message", (message: ThreadMessage) => {
  answering = answering.then(() => answer(message));
});
