import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, vi } from "vitest";
import { runInProcess } from "./in-process.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const MAIN = join(ROOT, "dist/bundle/cli.cjs");

/** Starts a program. `done` resolves with its status and what it printed; `printed` has what came so far. */
export function launch(program, args, { input, env, ...options } = {}) {
  const child = spawn(program, args, {
    ...options,
    env: { ...process.env, GITHUB_STEP_SUMMARY: "", ...env },
  });
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name]?.setEncoding("utf8").on("data", (text) => {
      printed[name] += text;
    });
  }
  child.stdin?.on("error", () => {}).end(input);
  const done = new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (status) => resolve({ status, ...printed }));
  });
  return { child, printed, done };
}

/** A folder for one test, with a space and an accent in its name, and the means to run `bataille` in it. */
export function workspace(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "bataille é ")));
  const running = [];
  const calls = [];
  const finished = new AbortController();
  onTestFinished(async () => {
    for (const { child } of running) child.kill("SIGKILL");
    finished.abort();
    await Promise.allSettled([...running.map(({ done }) => done), ...calls]);
    rmSync(folder, { recursive: true, force: true });
  });
  const path = (name) => join(folder, name);
  const write = (name, data) => writeFileSync(path(name), data);
  for (const [name, data] of Object.entries(files)) write(name, data);

  /** `args` is a list, or a line of words without spaces in them. */
  const wordsOf = (args) => (typeof args === "string" ? args.split(" ") : args);

  /** Starts a real process, for tests of signals and pipes. */
  function start(args, options) {
    running.push(launch(process.execPath, [MAIN, ...wordsOf(args)], { cwd: folder, ...options }));
    return running.at(-1);
  }

  /** Runs a command in this process, which is much quicker. `options` may have `input`, `env` and `cwd`. */
  function run(args, options) {
    calls.push(runInProcess(wordsOf(args), { cwd: folder, signal: finished.signal, ...options }));
    return calls.at(-1);
  }

  /** Runs a command that must succeed. */
  async function ok(args, options) {
    const result = await run(args, options);
    expect(result.status, result.stderr).toBe(0);
    return result;
  }

  return {
    folder,
    path,
    write,
    read: (name) => readFileSync(path(name), "utf8"),
    start,
    run,
    ok,
    json: async (args) =>
      JSON.parse((await ok(typeof args === "string" ? `${args} --json` : [...args, "--json"])).stdout),
    /** Runs a command that must be refused with status 2 and one line, and gives that line. */
    async refused(args, options) {
      const { status, stdout, stderr } = await run(args, options);
      expect({ status, stdout }, stderr).toEqual({ status: 2, stdout: "" });
      expect(stderr).toMatch(/^bataille: [^\n]+\n$/);
      return stderr;
    },
  };
}

/** Waits until a condition holds. The test's own timeout ends a wait that never does. */
export async function until(condition) {
  for (let tries = 0; tries < 20_000; tries++) {
    if (await condition()) return;
    await sleep(5);
  }
  throw new Error(`still waiting for ${condition}`);
}

/** For the rest of this test, benchmark processes get the clock of fake-clock.js. */
export function useFakeClock() {
  vi.stubEnv("NODE_OPTIONS", `--import=${new URL("fake-clock.js", import.meta.url)}`);
  onTestFinished(() => vi.unstubAllEnvs());
}
