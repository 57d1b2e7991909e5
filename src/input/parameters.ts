import { nearest } from "./choice.js";
import { readCount } from "./count.js";
import { InputError, quote } from "./errors.js";

/** One parameter of a strategy: a number in a range, one of a few choices, or any text. */
export interface Parameter {
  readonly default?: Value;
  readonly min?: number;
  readonly max?: number;
  /** The values are then `min`, `min + step`… */
  readonly step?: number;
  readonly choices?: readonly Value[];
  readonly meaning?: string;
  /** `false` keeps `tune` from searching it unasked: for one that only trades time for shots. */
  readonly tune?: boolean;
}

/** What a strategy declares, by name. */
export type Parameters = Readonly<Record<string, Parameter>>;

/** A parameter's value as a declaration, a search or a sweep has it. A strategy gets it as text. */
export type Value = number | string | boolean;

/** Each as `name=value`. */
export function spellParams(params: Readonly<Record<string, Value>>): string[] {
  return Object.entries(params).map(([name, value]) => `${name}=${value}`);
}

/** `name:a=1,b=2`, or the name alone. With `sorted`, every order of the same parameters gives one text. */
export function spellSpec(
  name: string,
  params: Readonly<Record<string, Value>>,
  { sorted = false } = {},
): string {
  const pairs = spellParams(params);
  return pairs.length > 0 ? `${name}:${(sorted ? pairs.sort() : pairs).join(",")}` : name;
}

/** Refuses a parameter that is unknown or out of range, and fills in the defaults. Values stay text. */
export function resolveParams(
  owner: string,
  declared: Parameters,
  given: Readonly<Record<string, string>>,
): Record<string, string> {
  const known = Object.keys(declared);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const near = nearest(unknown, known);
    const use = near ? `did you mean ${near}? Use` : "use";
    const fix = known.length > 0 ? `${use} ${known.join(" or ")}` : "it takes none, so remove it";
    throw new InputError(`${owner} has no parameter ${quote(unknown)}: ${fix}`);
  }
  const values = Object.entries(declared).flatMap(([name, parameter]) => {
    const value = Object.hasOwn(given, name) ? given[name] : parameter.default;
    return value === undefined ? [] : [[name, checked(`the ${name} of ${owner}`, parameter, String(value))]];
  });
  return Object.fromEntries(values);
}

function checked(what: string, parameter: Parameter, text: string): string {
  const { min, max, step, choices } = parameter;
  if (choices) {
    const choice = choices.find((one) => String(one) === text.trim() || one === numberIn(text));
    if (choice !== undefined) return String(choice);
    throw new InputError(`${what} must be one of ${choices.join(", ")}, not ${quote(text)}`);
  }
  if (typeof (min ?? max ?? step ?? parameter.default) !== "number") return text;
  const value = numberIn(text);
  const steps = step ? (value - (min ?? 0)) / step : 0;
  const inRange = Number.isFinite(value) && value >= (min ?? value) && value <= (max ?? value);
  if (inRange && Math.abs(steps - Math.round(steps)) < 1e-6) return String(value);
  throw new InputError(`${what} must be ${describeRange(parameter)}, not ${quote(text)}`);
}

/** Counts such as `2k` are numbers too. */
function numberIn(text: string): number {
  const count = readCount(text);
  return Number.isNaN(count) ? Number(text.trim() || Number.NaN) : count;
}

function describeRange({ min, max, step }: Parameter): string {
  const whole = step === 1 && Number.isInteger(min ?? 0);
  const parts = [
    whole ? "a whole number" : "a number",
    min !== undefined && `from ${min}`,
    max !== undefined && `${min === undefined ? "up " : ""}to ${max}`,
    step && !whole && `in steps of ${step}`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** Checks the `parameters` that a module exports, which no compiler has seen. */
export function readDeclaration(exported: unknown): Parameters {
  const isObject = (value: unknown): value is object =>
    typeof value === "object" && value !== null && !Array.isArray(value);
  const example = "like { bias: { default: 1, min: 0, max: 2 } }";
  if (!isObject(exported)) throw new InputError(`its parameters must be an object, ${example}`);
  for (const [name, parameter] of Object.entries(exported)) {
    const { min, max, step, choices } = (parameter ?? {}) as Parameter;
    const sound =
      isObject(parameter) &&
      [min, max, step].every((end) => end === undefined || typeof end === "number") &&
      !((min as number) > (max as number)) &&
      (step === undefined || step > 0) &&
      (choices === undefined || (Array.isArray(choices) && choices.length > 0));
    if (!sound) throw new InputError(`its parameter ${quote(name)} needs a range or choices, ${example}`);
  }
  return exported as Parameters;
}
