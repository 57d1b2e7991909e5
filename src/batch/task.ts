/** Work that a thread can take: plain data, and the path of a bundled module that exports `prepare` for it. */
export interface Task<Job = unknown> {
  readonly module: string;
  readonly job: Job;
}

/** Answers a task's requests, such as ranges of games, in the thread that prepared it. */
export type Handler<Request, Reply> = (request: Request) => Reply;

export type Prepare<Job, Request, Reply> = (job: Job) => Promise<Handler<Request, Reply>>;
