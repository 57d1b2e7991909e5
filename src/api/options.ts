import { show } from "../hosts/user-error.js";
import { InputError, quote } from "../input/errors.js";
import {
  type Declaration,
  nearestOption,
  type Option,
  requireOptions,
  type WarningOption,
} from "../input/options.js";

interface Kind {
  readonly fits: (value: unknown) => boolean;
  readonly wanted: string;
}

const isText = (value: unknown): boolean => typeof value === "string";

const KINDS: Record<NonNullable<Option["kind"]>, Kind> = {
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
};

/**
 * Programs pass one object of these options to several functions, so a function that has no use for one warns and
 * goes on. The list is closed: a new option is refused by the functions that do not declare it.
 */
const TOLERATED: Declaration = {
  ...each(
    {},
    "strategies games firstGame shard workers queue rules size fleet touching feedback placement boards",
  ),
  ...each({}, "csvStyle moveTimeout startTimeout maxBots margin cells jumps overshoot players"),
  ...each({ kind: "seed" }, "seed"),
  ...each({ kind: "path" }, "output summary trace report botLog"),
  ...each({ kind: "paths" }, "files"),
  ...each(
    { kind: "switch" },
    "force resume keepGoing untilDecided failIfWorse heat extraTurn json markdown step",
  ),
  ...each({ kind: "callback" }, "onProgress onWarning"),
  ...each({ kind: "signal" }, "signal"),
};

function each(option: Option, names: string): Declaration {
  return Object.fromEntries(names.split(" ").map((name) => [name, option]));
}

/**
 * Refuses what the types would have, for callers in plain JavaScript: a misspelt option would otherwise be
 * ignored. `null` counts as absent.
 */
export function readOptions<Options extends WarningOption>(
  command: string,
  declared: Declaration<NoInfer<Options>>,
  given: Options,
): Options {
  requireOptions(given, '{ seed: "1" }');
  const known: Declaration = { ...TOLERATED, ...declared };
  const entries = Object.entries(given).filter(([, value]) => value !== undefined && value !== null);
  for (const [name, value] of entries) {
    if (!Object.hasOwn(known, name)) {
      const near = nearestOption(name, declared);
      const fix = near ? `did you mean ${near}?` : "use the command's long flags, in camel case";
      throw new InputError(`unknown option ${quote(name)}: ${fix}`);
    }
    const kind = known[name].kind && KINDS[known[name].kind];
    if (kind && !kind.fits(value)) throw new InputError(`${name} must be ${kind.wanted}, not ${show(value)}`);
  }
  const options = Object.fromEntries(entries) as Options;
  for (const [name] of entries) {
    if (!Object.hasOwn(declared, name))
      warnerOf(options)(`the option ${quote(name)} has no effect on ${command}(): remove it`);
  }
  return options;
}

export function warnerOf({ onWarning }: WarningOption): (message: string) => void {
  return onWarning ?? console.warn;
}
