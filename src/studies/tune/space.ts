import type { Entrant } from "../../hosts/entrant.js";
import { InputError, quote } from "../../input/errors.js";
import { type Parameter, type Parameters, resolveParams, type Value } from "../../input/parameters.js";

/** One parameter to search. Each of its values has a position from 0 to 1. */
export interface Axis {
  readonly name: string;
  /** As `--param` takes it. */
  readonly range: string;
  /** How many values it has. They are evenly spaced. */
  readonly size: number;
  /** Whether neighbouring values should play alike, as numbers do and words do not. */
  readonly ordered: boolean;
  valueAt(position: number): Value;
  /** The position of the nearest value, if any is near. */
  positionOf(value: string): number | undefined;
}

/** A position on each axis. */
export type Point = readonly number[];

const MAX_AXES = 30;
const MAX_WORDS = 50;
/** A real range is searched in round steps, at least this many, so that the spec is short. */
const REAL_STEPS = 200;

const NUMBER = String.raw`[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?`;
const RANGE = new RegExp(String.raw`^(${NUMBER})\s*\.\.(?!\.)\s*(${NUMBER})(?:\s*:\s*(${NUMBER}))?$`, "i");
const FORMS = "like bias=0..2, depth=1..9:1 or mode=fast,slow";

/** The parameters that `--param` names or, without it, those that are declared and not fixed in the spec. */
export function axesOf(asked: readonly string[], entrant: Entrant, declared: Parameters | undefined): Axis[] {
  const axes =
    asked.length > 0
      ? asked.map((text) => askedAxis(text, entrant.label, declared))
      : Object.entries(declared ?? {}).flatMap(([name, parameter]) =>
          Object.hasOwn(entrant.params, name) || parameter.tune === false
            ? []
            : (declaredAxis(name, parameter) ?? []),
        );
  if (axes.length === 0) {
    const cause =
      Object.keys(declared ?? {}).length > 0 ? "leaves no declared range" : "declares no parameter";
    throw new InputError(`${entrant.label} ${cause} to tune: name one with --param, ${FORMS}`);
  }
  if (axes.length > MAX_AXES)
    throw new InputError(
      `tune searches at most ${MAX_AXES} parameters, not ${axes.length}: choose with --param`,
    );
  const twice = axes.find(({ name }, at) => axes.findIndex((axis) => axis.name === name) < at);
  if (twice) throw new InputError(`--param names ${twice.name} twice: keep one`);
  return axes;
}

/** The nearest position that has a value. */
export function snap({ size }: Axis, position: number): number {
  return Math.round(Math.min(1, Math.max(0, position)) * (size - 1)) / (size - 1);
}

export function positionsOf({ size }: Axis): number[] {
  return Array.from({ length: size }, (_, at) => at / (size - 1));
}

export function valuesAt(axes: readonly Axis[], point: Point): Record<string, Value> {
  return Object.fromEntries(axes.map((axis, at) => [axis.name, axis.valueAt(point[at])]));
}

function askedAxis(text: string, owner: string, declared: Parameters | undefined): Axis {
  const [, name, values] = /^\s*([^=,\s]+)\s*(?:=\s*(.*?)\s*)?$/s.exec(text) ?? [];
  if (name === undefined) throw new InputError(`--param must be ${FORMS}, not ${quote(text)}`);
  const parameter = declared && Object.hasOwn(declared, name) ? declared[name] : undefined;
  if (declared && !parameter) resolveParams(owner, declared, { [name]: "" });
  const axis = values === undefined ? declaredAxis(name, parameter ?? {}) : readAxis(name, values, parameter);
  if (!axis) throw new InputError(`--param ${name} needs two or more values to choose from, ${FORMS}`);
  // Steps are even, so if the first two values and the last are allowed, all are.
  const tried = axis.size <= MAX_WORDS ? positionsOf(axis) : [0, 1, 1 / (axis.size - 1)];
  for (const position of parameter ? tried : [])
    resolveParams(owner, { [name]: parameter as Parameter }, { [name]: String(axis.valueAt(position)) });
  return axis;
}

/** Whether the text is meant as a range, rightly or not, and not as a list. */
export function isRange(text: string): boolean {
  return /^[-+\d.\se]*\.\.[^/\\]*$/i.test(text);
}

export function readAxis(name: string, text: string, parameter: Parameter = {}): Axis | undefined {
  if (!isRange(text)) {
    const words = text.split(",").map((word) => word.trim());
    if (words.includes("")) throw new InputError(`--param ${name} has an empty value: write it ${FORMS}`);
    return listAxis(name, words.map(typed));
  }
  const [, low, high, step = parameter.step] = RANGE.exec(text) ?? [];
  if (!(Number(low) < Number(high) && Number.isFinite(Number(high) - Number(low)) && Number(step ?? 1) > 0)) {
    throw new InputError(
      `the range of ${name} must be LOW..HIGH or LOW..HIGH:STEP, rising, like 0..2 or 1..9:1, not ${quote(text)}`,
    );
  }
  const within = (choice: Value): boolean => Number(choice) >= Number(low) && Number(choice) <= Number(high);
  if (parameter.choices && step === undefined) return listAxis(name, parameter.choices.filter(within));
  return rangeAxis(name, Number(low), Number(high), step === undefined ? undefined : Number(step));
}

/** A word is a number only if that spells it the same, so that the strategy gets what was typed. */
export function typed(word: string): Value {
  return Number.isFinite(Number(word)) && String(Number(word)) === word ? Number(word) : word;
}

function declaredAxis(
  name: string,
  { min, max, step, choices, default: usual }: Parameter,
): Axis | undefined {
  if (choices) return listAxis(name, choices);
  if (typeof usual === "boolean") return listAxis(name, [false, true]);
  const bounded = min !== undefined && max !== undefined && min < max && Number.isFinite(max - min);
  return bounded ? rangeAxis(name, min, max, step) : undefined;
}

function listAxis(name: string, choices: readonly Value[]): Axis | undefined {
  const values = [...new Set(choices)];
  if (values.length < 2) return undefined;
  if (values.length > MAX_WORDS)
    throw new InputError(`${name} lists ${values.length} values: list at most ${MAX_WORDS}, or give a range`);
  if (values.some((value) => String(value).includes(",")))
    throw new InputError(`a choice of ${name} has a comma, which no spec can hold: rename it`);
  const ordered = values.every((value) => Number.isFinite(Number(value)));
  if (ordered) values.sort((a, b) => Number(a) - Number(b));
  const last = values.length - 1;
  return {
    name,
    range: values.join(","),
    size: values.length,
    ordered,
    valueAt: (position) => values[Math.round(position * last)],
    positionOf(value) {
      const at = values.map(String).indexOf(value);
      return at < 0 ? undefined : at / last;
    },
  };
}

function rangeAxis(name: string, low: number, high: number, given: number | undefined): Axis | undefined {
  const step = given ?? 10 ** Math.floor(Math.log10((high - low) / REAL_STEPS));
  const last = given ? Math.floor((high - low) / step + 1e-9) : Math.ceil((high - low) / step - 1e-9);
  if (last < 1) return undefined;
  // Rounds away what binary fractions add: 0.30000000000000004.
  const decimals = Math.min(100, Math.max(0, 12 - Math.ceil(Math.log10(Math.max(-low, high)))));
  const axis: Axis = {
    name,
    range: `${low}..${high}${given ? `:${given}` : ""}`,
    size: last + 1,
    ordered: true,
    valueAt: (position) =>
      Math.min(high, Number((low + Math.round(position * last) * step).toFixed(decimals)) + 0),
    positionOf: (value) =>
      Number.isFinite(Number(value)) ? snap(axis, (Number(value) - low) / (step * last)) : undefined,
  };
  return axis;
}
