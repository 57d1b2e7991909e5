import { shellLine } from "../../input/shell.js";
import { flagWords, specWord } from "../../runs/command-line.js";
import type { SweepPlan } from "./plan.js";
import { SETTINGS } from "./varied.js";

/** These decide the rows, so the report's command has them. */
const FOR_PLAYING = [
  ...SETTINGS,
  "games",
  "firstGame",
  "shard",
  "water",
  "moveTimeout",
  "startTimeout",
] as const;

/** The command that plays a sweep again. There is none if the library was given a function or an object. */
export function sweepCommand({ options, varied }: SweepPlan): string | null {
  const strategies = options.strategies ?? [];
  const given = FOR_PLAYING.flatMap((name) => {
    const flag = `--${name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`;
    const values =
      name === "boards"
        ? [options.boards].flat()
        : [name === "fleet" ? options.fleet?.toString() : options[name]];
    return values.filter((value) => value !== undefined).map((value) => ({ flag, value }));
  });
  const isWord = (value: unknown): boolean => typeof value !== "object" && typeof value !== "function";
  if (![...strategies, ...given.map(({ value }) => value)].every(isWord)) return null;
  // The library may also give a value with a comma, such as the fleet "5,4,3", which `--vary` would split.
  if (varied.some(({ name, values }) => name !== "placement" && values.join("").includes(","))) return null;
  return shellLine([
    ...["bataille", "sweep", ...strategies.map(String).map(specWord)],
    ...varied.flatMap(({ name, values }) => ["--vary", `${name}=${values}`]),
    ...given.flatMap(({ flag, value }) => flagWords(flag, String(value))),
  ]);
}
