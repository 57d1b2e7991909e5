import { nearest } from "./choice.js";
import { InputError, quote } from "./errors.js";

/** One option: what the library checks, and what the command line offers. */
export interface Option {
  /** The kind of value that the library demands. Without one, the value is checked where it is parsed. */
  readonly kind?: "seed" | "path" | "paths" | "switch" | "callback" | "signal";
  /** Like `"-o, --output <FILE>"`. Without a flag, the option is the library's alone. */
  readonly flag?: string;
  readonly help?: string;
  /** Where the help lists the flag. */
  readonly heading?: string;
  /** The flag may be given several times, and its values make a list. */
  readonly repeats?: boolean;
}

/** The options of one command or function, by name. */
export type Declaration<Options = Record<string, unknown>> = { readonly [Name in keyof Options]-?: Option };

export interface WarningOption {
  /** Hears of warnings, such as an option that has no effect. By default they go to `console.warn`. */
  onWarning?: (message: string) => void;
}

/** `declareOptions<Options>()({ ... })` compiles only if it has every name of `Options`, and no other. */
export function declareOptions<Options>() {
  return <Given extends Declaration<Options>>(
    declaration: Given & Record<Exclude<keyof Given, keyof Options>, never>,
  ): Declaration<Options> => declaration;
}

/** Lists a group of options under a heading of the help. */
export function under<Group extends Declaration>(heading: string, group: Group): Declaration<Group> {
  const entries = Object.entries(group).map(([name, option]) => [name, { ...option, heading }]);
  return Object.fromEntries(entries);
}

/** The long flag of an option, like `--first-game`, for a message or a printed command. */
export function flagOf(name: string, declared: Declaration): string {
  return /--[\w-]+/.exec(declared[name]?.flag ?? "")?.[0] ?? `--${name}`;
}

export const ON_WARNING = { onWarning: { kind: "callback" } } as const;

/** Plain JavaScript can pass a name or a list in place of the options, and would silently get the defaults. */
export function requireOptions(options: unknown, example: string): void {
  if (typeof options === "object" && options !== null && !Array.isArray(options)) return;
  const given = Array.isArray(options) ? "a list" : quote(options);
  throw new InputError(`the options must be an object, like ${example}, not ${given}`);
}

/** The declared option that `name` is most likely a slip for. */
export function nearestOption(name: string, declared: Declaration): string | undefined {
  return name.length > 2 ? nearest(name, Object.keys(declared)) : undefined;
}

/** The engine is called in loops, so the console gets each of its warnings once. */
const onConsole = new Set<string>();

/** For the engine's functions and classes: warns of each option that is not declared. */
export function checkEngineOptions(options: object, declared: Declaration, example: string): void {
  requireOptions(options, example);
  const { onWarning } = options as WarningOption;
  for (const name of Object.keys(options)) {
    if (Object.hasOwn(declared, name) || Reflect.get(options, name) === undefined) continue;
    const near = nearestOption(name, declared);
    const fix = near ? `did you mean ${near}?` : `remove it, or use ${Object.keys(declared).join(", ")}`;
    const message = `the option ${quote(name)} has no effect: ${fix}`;
    if (typeof onWarning === "function") onWarning(message);
    else if (!onConsole.has(message)) {
      onConsole.add(message);
      console.warn(message);
    }
  }
}
