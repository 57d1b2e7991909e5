import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import type { Worker } from "node:worker_threads";
import type { SentError } from "../base/errors.js";
import { messageOf, receivedError } from "../base/errors.js";

/** Long enough to dwarf the cost of a message, short enough for a smooth bar and a prompt stop. */
export const CHUNK_SECONDS = 0.03;

/** Whether a run of about this cost repays the time that threads take to start and warm up. */
export function worthThreads(workers: number, games: number, microsecondsPerGame: number): boolean {
  // Slow games leave the main thread even when there is one worker, so that Ctrl-C stays prompt.
  return games * microsecondsPerGame > 150_000 && (workers > 1 || microsecondsPerGame > 1000);
}

interface Turn<Need> {
  readonly needs: readonly Need[];
  start(thread: Thread | undefined): Promise<void>;
}

/** Lets only so many pieces of work run at once. Each worker has a thread, which starts if it is used. */
export class Workers<Need = never> {
  /** `undefined` stands for the main thread. */
  private readonly idle: (Thread | undefined)[];
  private readonly waiting: Turn<Need>[] = [];
  private readonly running = new Set<Turn<Need>>();
  private closed = false;

  /** `choose` sees what each waiting piece of work needs, and picks the next. */
  constructor(
    threads: readonly (Thread | undefined)[],
    private readonly choose: (waiting: readonly (readonly Need[])[]) => number = () => 0,
  ) {
    this.idle = [...threads];
  }

  run<Value>(
    work: (thread: Thread | undefined) => Value | Promise<Value>,
    needs: readonly Need[] = [],
  ): Promise<Value> {
    return new Promise((resolve, reject) => {
      const start = async (thread: Thread | undefined): Promise<Value> => {
        // The work may block this thread, so signals and timers are heard first.
        await new Promise(setImmediate);
        // The main thread's work is sure to, so the threads that have just replied are given theirs first.
        if (!thread) await new Promise(setImmediate);
        if (this.closed) throw new Error("the run is over");
        return work(thread);
      };
      this.waiting.push({ needs, start: (thread) => start(thread).then(resolve, reject) });
      void this.startNext();
    });
  }

  /** What the work that is running needs, and what the waiting work does, in order. */
  held(): Need[] {
    return [...this.running].flatMap(({ needs }) => needs);
  }

  awaited(): Need[] {
    return this.waiting.flatMap(({ needs }) => needs);
  }

  /** The work that has not begun is rejected. */
  close(): void {
    this.closed = true;
    for (const turn of this.waiting.splice(0)) void turn.start(undefined);
  }

  private async startNext(): Promise<void> {
    while (this.idle.length > 0 && this.waiting.length > 0) {
      const [turn] = this.waiting.splice(this.choose(this.waiting.map(({ needs }) => needs)), 1);
      const thread = this.idle.pop();
      this.running.add(turn);
      await turn.start(thread);
      this.running.delete(turn);
      this.idle.push(thread);
    }
  }
}

export type ThreadMessage =
  /** `task` is sent the first time only. */
  | {
      readonly id: number;
      readonly task?: Task;
      readonly request: unknown;
      readonly memory?: SharedArrayBuffer;
    }
  | { readonly forget: number };

export type ThreadReply = { readonly reply: unknown } | SentError;

/** One worker thread, for our own code only. It starts at its first request, and answers them in order. */
export class Thread {
  private worker: Worker | undefined;
  private readonly ids = new Map<Task, number>();
  private tasks = 0;
  private death: Error | undefined;
  private readonly pending: { resolve(reply: unknown): void; reject(error: Error): void }[] = [];

  /** Call it with the same task object for the same job. The reply's columns go in `memory`, or else are copied. */
  run<Reply>(task: Task, request: unknown, memory?: SharedArrayBuffer): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.death) return reject(this.death);
      const known = this.ids.has(task);
      if (!known) this.ids.set(task, this.tasks++);
      this.pending.push({ resolve, reject });
      this.send({ id: this.ids.get(task) as number, task: known ? undefined : task, request, memory });
    });
  }

  /** Starts it ahead of its first request. */
  wake(): void {
    this.worker ??= this.start();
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
    this.wake();
    this.worker?.postMessage(message);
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

/** Work that a thread can take: plain data, and the path of a bundled module that exports `prepare` for it. */
export interface Task<Job = unknown> {
  readonly module: string;
  readonly job: Job;
}

/** Answers a task's requests, such as ranges of games, in the thread that prepared it. */
export type Handler<Request, Reply> = (request: Request) => Reply;

export type Prepare<Job, Request, Reply> = (job: Job) => Promise<Handler<Request, Reply>>;

/** What a new thread or process starts from, or a thread's task. The build joins its modules into a few files, which load much faster. */
export function bundled(
  entry: "thread" | "module" | "host" | "series" | "rows" | "snakes" | "retry" | "sample",
): string {
  return fileURLToPath(new URL(`../../bundle/${entry}.cjs`, import.meta.url));
}

/** The cores that this process may use. Node 20 counts the machine's, even in a container with a CPU quota. */
export function usableCores(): number {
  return Math.min(availableParallelism(), Math.max(1, Math.ceil(cpuQuota(readOrNothing))));
}

/** The tightest quota of this process's control group and those above it, in cores. */
export function cpuQuota(read: (path: string) => string): number {
  const groups = read("/proc/self/cgroup");
  const quotas = [
    ...withParents(/^0::(.*)/m.exec(groups)?.[1]).map((group) =>
      read(`/sys/fs/cgroup${group}/cpu.max`).split(" "),
    ),
    ...withParents(/^\d+:(?:\w+,)*cpu(?:,\w+)*:(.*)/m.exec(groups)?.[1]).map((group) =>
      ["quota", "period"].map((name) => read(`/sys/fs/cgroup/cpu${group}/cpu.cfs_${name}_us`)),
    ),
  ];
  return Math.min(
    ...quotas.map(([quota, period]) => Number(quota) / Number(period)).filter((cores) => cores > 0),
  );
}

function withParents(group: string | undefined): string[] {
  if (!group?.startsWith("/")) return [];
  return group === "/" ? [""] : [group, ...withParents(posix.dirname(group))];
}

function readOrNothing(path: string): string {
  try {
    return readFileSync(path, "latin1");
  } catch {
    return "";
  }
}
