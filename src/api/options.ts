import { show } from "../hosts/user-error.js";
import { nearest } from "../input/choice.js";
import { InputError, quote } from "../input/errors.js";
import { requireOptions } from "../input/options.js";

interface Kind {
  readonly fits: (value: unknown) => boolean;
  readonly wanted: string;
}

const isText = (value: unknown): boolean => typeof value === "string";

const KINDS = {
  /** Checked where it is parsed, as on the command line. */
  parsed: { fits: () => true, wanted: "anything" },
  seed: {
    fits: (value) => isText(value) || typeof value === "bigint" || Number.isFinite(value),
    wanted: "text or a number",
  },
  path: { fits: isText, wanted: "a path, as text" },
  paths: { fits: (value) => Array.isArray(value) && [...value].every(isText), wanted: "a list of paths" },
  switch: { fits: (value) => typeof value === "boolean", wanted: "true or false" },
  callback: { fits: (value) => typeof value === "function", wanted: "a function" },
  signal: {
    fits: (value) => typeof (value as AbortSignal).throwIfAborted === "function",
    wanted: "an AbortSignal, like controller.signal",
  },
} satisfies Record<string, Kind>;

/** One table for every function, so that one object of options can serve several. */
const NAMES: Record<keyof typeof KINDS, string> = {
  parsed: `strategies games firstGame shard workers queue rules size fleet touching feedback placement boards
    csvStyle moveTimeout startTimeout maxBots margin cells jumps overshoot players`,
  seed: "seed",
  path: "output summary trace report botLog",
  paths: "files",
  switch: "force resume keepGoing untilDecided failIfWorse heat extraTurn json markdown step",
  callback: "onProgress onWarning",
  signal: "signal",
};

const KIND_OF = new Map(
  Object.entries(NAMES).flatMap(([kind, names]) =>
    names.split(/\s+/).map((name): [string, Kind] => [name, KINDS[kind as keyof typeof KINDS]]),
  ),
);

/**
 * Refuses what the types would have, for callers in plain JavaScript: a misspelt option would otherwise be
 * ignored. `null` counts as absent. `own` names the options that are a slip in any other function.
 */
export function readOptions<Options extends object>(given: Options, own: readonly string[] = []): Options {
  requireOptions(given, '{ seed: "1" }');
  const entries = Object.entries(given).filter(([, value]) => value !== undefined && value !== null);
  for (const [name, value] of entries) {
    const kind = own.includes(name) ? KINDS.parsed : KIND_OF.get(name);
    if (kind === undefined) {
      const near = name.length > 2 ? nearest(name, [...own, ...KIND_OF.keys()]) : undefined;
      const fix = near ? `did you mean ${near}?` : "use the command's long flags, in camel case";
      throw new InputError(`unknown option ${quote(name)}: ${fix}`);
    }
    if (!kind.fits(value)) throw new InputError(`${name} must be ${kind.wanted}, not ${show(value)}`);
  }
  return Object.fromEntries(entries) as Options;
}
