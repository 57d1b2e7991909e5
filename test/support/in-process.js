import { Console } from "node:console";
import { Readable, Writable } from "node:stream";
import { main } from "#dist/cli/program.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

let last = Promise.resolve();

/**
 * Runs a command line in this process, and gives its status and what it printed. A process has one folder, one
 * environment and one set of streams, so commands take turns. `signal` interrupts one as Ctrl-C would.
 */
export function runInProcess(words, options) {
  const result = last.then(() => runAlone(words, options));
  last = result.catch(() => {});
  return result;
}

async function runAlone(words, { cwd, env, input = "", signal }) {
  signal.throwIfAborted();
  const [stdout, stderr] = [recorder(), recorder()];
  const stdin = Readable.from([Buffer.from(input)], { objectMode: false });
  const listenersBefore = SIGNALS.flatMap((name) => process.listeners(name));
  const listenersOf = (name) => process.listeners(name).filter((one) => !listenersBefore.includes(one));
  const interrupt = () => listenersOf("SIGINT")[0]?.();
  const folderBefore = process.cwd();
  process.chdir(cwd);
  signal.addEventListener("abort", interrupt);
  const undo = [
    replace(process, { stdin, stdout, stderr }),
    replace(globalThis, { console: new Console({ stdout, stderr }) }),
    setEnv({ GITHUB_STEP_SUMMARY: "", ...env }),
  ];
  try {
    await main(words);
    return { status: process.exitCode ?? 0, stdout: stdout.text(), stderr: stderr.text() };
  } finally {
    process.exitCode = undefined;
    process.chdir(folderBefore);
    signal.removeEventListener("abort", interrupt);
    for (const restore of undo) restore();
    for (const name of SIGNALS) for (const listener of listenersOf(name)) process.off(name, listener);
  }
}

function recorder() {
  const parts = [];
  const stream = new Writable({
    write(bytes, _, done) {
      // A copy, since a writer may fill its buffer again.
      parts.push(Buffer.from(bytes));
      done();
    },
  });
  return Object.assign(stream, { text: () => Buffer.concat(parts).toString() });
}

/** Replaces properties, and returns the function that puts them back. */
function replace(owner, values) {
  const before = Object.keys(values).map((name) => [name, Object.getOwnPropertyDescriptor(owner, name)]);
  for (const [name, value] of Object.entries(values))
    Object.defineProperty(owner, name, { value, configurable: true, writable: true });
  return () => Object.defineProperties(owner, Object.fromEntries(before));
}

function setEnv(values) {
  const before = Object.fromEntries(Object.keys(values).map((name) => [name, process.env[name]]));
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
  return () => setEnv(before);
}
