import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { descendantsOf, killGroup, killOnExit, killTree } from "../batch/process-tree.js";
import { errorCode } from "../formats/file-errors.js";
import { quote } from "../input/errors.js";
import type { Forfeit } from "../naval/result.js";

/** Why a bot cannot go on. */
export class BotFault extends Error {
  constructor(
    readonly result: Forfeit,
    message: string,
  ) {
    super(message);
  }
}

/** A program and its arguments, or with no arguments a line for the shell. */
export interface Launch {
  readonly program: string;
  readonly args?: readonly string[];
}

/** Hears each line: `>` to the bot, `<` from it, `!` from its standard error. */
export type Listener = (direction: ">" | "<" | "!", text: string) => void;

/** The most that a bot may print for one answer, blank lines included. */
const MAX_ANSWER_LENGTH = 1000;
const MAX_LOG_PER_GAME = 1_000_000;
const KEPT_LOG_LENGTH = 2000;
/** How long a bot has to save its work once its input ends. */
const FAREWELL_MS = 500;

/** A child process that answers each question with one line. */
export class BotProcess {
  /** How many answers it has given. */
  answers = 0;
  firstAnswerAt = 0;
  fault: BotFault | undefined;

  private readonly child: ChildProcessWithoutNullStreams;
  private readonly closed: Promise<unknown>;
  private question: { resolve(line: string): void; reject(fault: BotFault): void } | undefined;
  /** Noted before it is let go: once it has exited, nothing tells whose they were. */
  private descendants: number[] = [];
  private heard = "";
  private log = "";
  private logLength = 0;

  constructor(
    { program, args }: Launch,
    private readonly listener?: Listener,
  ) {
    // In a group of its own, so that all that it starts can be ended with it.
    const options = { detached: process.platform !== "win32", windowsHide: true };
    const child = args ? spawn(program, args, options) : spawn(program, { ...options, shell: true });
    const forget = killOnExit(() => this.kill());
    this.child = child;
    this.closed = new Promise((resolve) => child.on("close", resolve)).then(forget);
    child.stdin.on("error", () => {}); // A bot that stops reading shows as an exit or a timeout.
    child.stdout.setEncoding("utf8").on("data", (text: string) => this.hear(text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.hearLog(text));
    child.on("error", (error) => {
      this.fail(
        "crash",
        errorCode(error) === "ENOENT" ? `${program} was not found: install it, or use exec:` : error.message,
      );
    });
    child.on("exit", () => {
      killGroup(child.pid as number);
      for (const orphan of this.descendants) killTree(orphan);
      // Something that escaped the group may hold the pipes open for ever.
      setTimeout(() => this.hangUp(), FAREWELL_MS).unref();
    });
    child.on("close", (status, signal) => {
      this.fail("crash", signal ? `it was killed by ${signal}` : `it exited with status ${status}`);
    });
  }

  /** The end of what it wrote to standard error in this game. */
  get lastWords(): string {
    return this.log.trimEnd();
  }

  newGame(): void {
    this.log = "";
    this.logLength = 0;
  }

  tell(line: string): void {
    this.listener?.(">", line);
    this.child.stdin.write(`${line}\n`);
  }

  /** Rejects with a `BotFault`. */
  ask(line: string): Promise<string> {
    return new Promise((resolve, reject) => {
      if (this.fault) return reject(this.fault);
      this.question = { resolve, reject };
      this.tell(line);
    });
  }

  /** Ends it at once. The first fault is the one that counts. */
  fail(result: Forfeit, message: string): BotFault {
    this.fault ??= new BotFault(result, message);
    this.kill();
    this.question?.reject(this.fault);
    this.question = undefined;
    return this.fault;
  }

  /** Resolves when the process is gone, and all that it wrote has been read. */
  async close(): Promise<void> {
    if (this.question) this.fail("crash", "the run is over");
    if (this.fault === undefined) this.descendants = descendantsOf(this.child.pid as number);
    this.child.stdin.end();
    const deadline = setTimeout(() => this.kill(), FAREWELL_MS);
    await this.closed;
    clearTimeout(deadline);
  }

  private hear(text: string): void {
    if (this.fault) return;
    this.heard += text;
    const answer = this.heard.trim();
    const lineBreak = answer.indexOf("\n");
    if (lineBreak >= 0 || (answer !== "" && this.question === undefined)) {
      this.listener?.("<", answer.slice(0, MAX_ANSWER_LENGTH));
      this.fail(
        "illegal",
        `it printed more than its one answer (${quote(answer)}): send other text to standard error`,
      );
    } else if (this.heard.length > MAX_ANSWER_LENGTH) {
      this.fail(
        "illegal",
        `it printed over ${MAX_ANSWER_LENGTH} characters for one answer: print a position, like E5`,
      );
    } else if (answer !== "" && this.heard.lastIndexOf("\n") > this.heard.indexOf(answer)) {
      this.listener?.("<", answer);
      this.heard = "";
      if (this.answers++ === 0) this.firstAnswerAt = performance.now();
      this.question?.resolve(answer);
      this.question = undefined;
    }
  }

  private hearLog(text: string): void {
    if (this.logLength > MAX_LOG_PER_GAME) return;
    this.listener?.("!", text.trimEnd());
    this.log = (this.log + text).slice(-KEPT_LOG_LENGTH);
    this.logLength += text.length;
    if (this.logLength > MAX_LOG_PER_GAME)
      this.fail("illegal", "it wrote more than 1 MB to standard error in one game");
  }

  private kill(): void {
    const { pid, exitCode, signalCode } = this.child;
    if (pid !== undefined && exitCode === null && signalCode === null) killTree(pid);
  }

  private hangUp(): void {
    this.child.stdout.destroy();
    this.child.stderr.destroy();
  }
}
