import { type ChildProcess, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** In a group of its own, so that all that it starts can be ended with it. */
export const SPAWN_OPTIONS = { detached: process.platform !== "win32", windowsHide: true };

const pending = new Set<() => void>();

/** Runs `kill` if this process exits before the returned function is called. */
export function killOnExit(kill: () => void): () => void {
  if (pending.size === 0) process.on("exit", killPending);
  pending.add(kill);
  return () => {
    pending.delete(kill);
    if (pending.size === 0) process.off("exit", killPending);
  };
}

function killPending(): void {
  for (const kill of pending) kill();
}

/** Kills a child and its descendants, unless it has ended: its id may then be another process's. */
export function killChild({ pid, exitCode, signalCode }: ChildProcess): void {
  if (pid !== undefined && exitCode === null && signalCode === null) killTree(pid);
}

/** Kills a process, its group, and on Linux the descendants that left the group. */
export function killTree(pid: number): void {
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore" });
    return;
  }
  // Stopped first, so that it starts no child while we list them.
  send(pid, "SIGSTOP");
  for (const child of childrenOf(pid)) killTree(child);
  killGroup(pid);
  send(pid, "SIGKILL");
}

/** Kills what is left of the group that a process led. */
export function killGroup(leader: number): void {
  send(-leader, "SIGKILL");
}

/** A process's children, theirs, and so on. Only Linux tells. */
export function descendantsOf(pid: number): number[] {
  return childrenOf(pid).flatMap((child) => [child, ...descendantsOf(child)]);
}

function childrenOf(pid: number): number[] {
  return orNothing(() => readdirSync(`/proc/${pid}/task`)).flatMap((thread) =>
    startedBy(`${pid}/task/${thread}`),
  );
}

function startedBy(thread: string): number[] {
  return orNothing(() => readFileSync(`/proc/${thread}/children`, "utf8").match(/\d+/g) ?? []).map(Number);
}

function send(target: number, signal: NodeJS.Signals): void {
  try {
    process.kill(target, signal);
  } catch {
    // It is gone already.
  }
}

function orNothing(list: () => string[]): string[] {
  try {
    return list();
  } catch {
    return [];
  }
}
