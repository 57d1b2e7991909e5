import type { Entrant } from "../hosts/entrant.js";
import type { Failure } from "../hosts/scores.js";
import type { Plan } from "./plan.js";

/** Where a run's boards come from. */
export type Origin = Pick<Plan, "settings" | "boardFiles">;

/** Words as a POSIX shell must be given them, so that users' text stays text when it is pasted. */
export function shellLine(words: readonly string[]): string {
  const quoted = (word: string): string =>
    /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  return words.map(quoted).join(" ");
}

/** A flag and its value. Joined, a value that starts with a dash is not taken for a flag. */
function flagWords(flag: string, value: string): string[] {
  return value.startsWith("-") ? [`${flag}=${value}`] : [flag, value];
}

/** The flags that give a run's boards again. */
function settingWords({ settings, boardFiles }: Origin): string[] {
  return [
    ...flagWords("--seed", settings.seed),
    ...(settings.rules === "bataille" ? [] : ["--rules", settings.rules]),
    ...(settings.placement === "uniform" ? ["--placement", "uniform"] : []),
    ...boardFiles.flatMap((file) => flagWords("--boards", file)),
  ];
}

/** The command that shows one game again. A strategy that was passed as a function has none. */
export function replayCommand(plan: Origin, { spec }: Pick<Entrant, "spec">, game: number): string | null {
  if (spec === undefined) return null;
  const word = spec.startsWith("-") ? `./${spec}` : spec;
  return shellLine(["bataille", "replay", word, "--game", String(game), ...settingWords(plan)]);
}

/** A forfeit with its cause, and on the next line the command that replays it. */
export function failureText(origin: Origin, entrant: Entrant, { game, result, detail }: Failure): string {
  const replay = replayCommand(origin, entrant, game);
  return `game ${game} (${result}): ${detail}${replay ? `\nreplay: ${replay}` : ""}`;
}

/** The `compare` command that plays a plan again, with more flags. There is none if a strategy is a function. */
export function runCommand(plan: Plan, flags: readonly string[]): string | null {
  const { entrants, range } = plan;
  if (entrants.some(({ spec }) => spec === undefined)) return null;
  const strategies = entrants.map(({ spec, label, labelled }) =>
    labelled ? `${label}=${spec}` : (spec as string),
  );
  const games = [
    "-n",
    String(range.count),
    ...(range.first > 0 ? ["--first-game", String(range.first)] : []),
  ];
  return shellLine(["bataille", "compare", ...strategies, ...games, ...settingWords(plan), ...flags]);
}
