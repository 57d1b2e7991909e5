import { readFileSync } from "node:fs";
import { needs } from "./needs.js";

export const PYTHON = needs("python3");

/** A module that fires in reading order. `fault` runs before the third shot of about one game in four. */
export function sweeper(fault = "", { always = false, top = "" } = {}) {
  return `${top}
export default ({ random }) => {
  let next, unlucky;
  return {
    start() { next = 0; unlucky = ${always} || random.below(4) === 0; },
    aim() { if (unlucky && next >= 2) { ${fault} } return next++; },
  };
};
`;
}

/** The same, as a Python bot for 10×10 boards. */
export function sweeperBot(
  fault = "pass",
  { always = false, top = "", answer = "print(position, flush=True)" } = {},
) {
  return `import json, os, subprocess, sys, time
${top}
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "end": continue
    if message["type"] == "start": shot, unlucky = 0, ${always ? "True" : 'message["seed"] < 2 ** 30'}
    position = "ABCDEFGHIJ"[shot % 10] + str(shot // 10 + 1)
    if unlucky and shot >= 2: ${fault}
    shot += 1
    ${answer}
`;
}

/** Whether a process still runs. One that is dead but not yet reaped does not. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
