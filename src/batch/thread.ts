import { createRequire } from "node:module";
import type { Worker } from "node:worker_threads";
import { messageOf, receivedError } from "../input/errors.js";
import { bundled } from "./bundled.js";
import type { Task } from "./task.js";
import type { ThreadMessage, ThreadReply } from "./thread-entry.js";

/** One worker thread, for our own code only. It starts at its first request, and answers them in order. */
export class Thread {
  private worker: Worker | undefined;
  private readonly ids = new Map<Task, number>();
  private tasks = 0;
  private death: Error | undefined;
  private readonly pending: { resolve(reply: unknown): void; reject(error: Error): void }[] = [];

  /** Call it with the same task object for the same job. */
  run<Reply>(task: Task, request: unknown): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.death) return reject(this.death);
      const known = this.ids.has(task);
      if (!known) this.ids.set(task, this.tasks++);
      this.pending.push({ resolve, reject });
      this.send({ id: this.ids.get(task) as number, task: known ? undefined : task, request });
    });
  }

  /** Frees what the thread prepared for a task. */
  forget(task: Task): void {
    const id = this.ids.get(task);
    if (id !== undefined && this.death === undefined) this.send({ forget: id });
    this.ids.delete(task);
  }

  async stop(): Promise<void> {
    this.die("the run is over");
    await this.worker?.terminate();
  }

  private send(message: ThreadMessage): void {
    this.worker ??= this.start();
    this.worker.postMessage(message);
  }

  private start(): Worker {
    // Loaded late, since a short run starts no thread.
    const threads: typeof import("node:worker_threads") = createRequire(import.meta.url)(
      "node:worker_threads",
    );
    // The calling program's Node flags, such as --input-type, may not suit a worker.
    return new threads.Worker(bundled("thread"), { execArgv: [] })
      .on("message", (reply: ThreadReply) => this.receive(reply))
      .on("error", (error) => this.die(messageOf(error)))
      .on("exit", (code) => this.die(`it exited with status ${code}`));
  }

  private receive(reply: ThreadReply): void {
    const request = this.pending.shift();
    if ("reply" in reply) request?.resolve(reply.reply);
    else request?.reject(receivedError(reply));
  }

  private die(cause: string): void {
    this.death ??= new Error(
      `a worker thread died (${cause}): check the memory that is free, then run again`,
    );
    for (const request of this.pending.splice(0)) request.reject(this.death);
  }
}
