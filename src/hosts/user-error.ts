import { fileURLToPath } from "node:url";
import { inspect } from "node:util";

const OUR_CODE = new URL("../..", import.meta.url);
const NOT_THEIRS = [
  OUR_CODE.href,
  fileURLToPath(OUR_CODE),
  "node:",
  "node_modules/jiti/",
  "node_modules\\jiti\\",
];

/** What a user's code threw, with the lines of the stack that are in the user's own files. */
export function describeThrown(thrown: unknown): string {
  if (!(thrown instanceof Error)) return `it threw ${show(thrown)}`;
  const frames = (thrown.stack ?? "")
    .split("\n")
    .filter((line) => /^\s+at .*:\d+/.test(line) && !NOT_THEIRS.some((place) => line.includes(place)));
  const name = thrown.name === "InputError" || thrown.name === "Error" ? "" : `${thrown.name}: `;
  return [name + thrown.message.trim().slice(0, 2000), ...frames.slice(0, 8)].join("\n");
}

/** Any value, short and on one line. */
export function show(value: unknown): string {
  return inspect(value, {
    depth: 1,
    maxArrayLength: 5,
    maxStringLength: 60,
    breakLength: Number.POSITIVE_INFINITY,
  });
}
