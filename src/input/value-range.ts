import { InputError, quote } from "./errors.js";
import type { Value } from "./parameters.js";

/** Numbers from `low` to `high`, as `--param` and `--vary` take them. */
export interface ValueRange {
  readonly low: number;
  readonly high: number;
  readonly step?: number;
}

/** The values of a range, which may be too many to list. */
export interface Steps {
  readonly count: number;
  readonly step: number;
  at(index: number): number;
}

/** A range with no step gets a round one, which makes at least this many, so that a spec is short. */
const REAL_STEPS = 200;
/** More would show what binary fractions add: 0.30000000000000004. */
const DIGITS = 12;

const NUMBER = String.raw`[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?`;
const RANGE = new RegExp(String.raw`^(${NUMBER})\s*\.\.(?!\.)\s*(${NUMBER})(?:\s*:\s*(${NUMBER}))?$`, "i");

/** Whether the text is meant as a range, rightly or not, and not as a list. */
export function isRange(text: string): boolean {
  return /^[-+\d.\se]*\.\.[^/\\]*$/i.test(text);
}

/** Reads `LOW..HIGH` or `LOW..HIGH:STEP`. */
export function readRange(name: string, text: string): ValueRange {
  const [, low, high, step] = (RANGE.exec(text) ?? []).map((part) => (part ? Number(part) : undefined));
  if (low !== undefined && high !== undefined && low < high && Number.isFinite(high - low) && (step ?? 1) > 0)
    return { low, high, step };
  throw new InputError(
    `the range of ${name} must be LOW..HIGH or LOW..HIGH:STEP, rising, like 0..2 or 1..9:1, not ${quote(text)}`,
  );
}

export function stepsOf(name: string, { low, high, step: given }: ValueRange): Steps {
  const step = given ?? 10 ** Math.floor(Math.log10((high - low) / REAL_STEPS));
  const last = given ? Math.floor((high - low) / step + 1e-9) : Math.ceil((high - low) / step - 1e-9);
  const largest = Math.max(-low, high);
  const decimals = Math.min(100, Math.max(0, DIGITS - Math.ceil(Math.log10(largest))));
  if (step * 10 ** decimals < 1 - 1e-9 || largest / step > Number.MAX_SAFE_INTEGER) {
    throw new InputError(
      `the steps of ${name} are too small to tell its values apart in ${DIGITS} digits: use a larger step, or numbers nearer to 1`,
    );
  }
  return {
    count: last + 1,
    step,
    at: (index) => Math.min(high, Number((low + index * step).toFixed(decimals)) + 0),
  };
}

/** A word is a number only if that spells it the same, so that the strategy gets what was typed. */
export function readValue(word: string): Value {
  return Number.isFinite(Number(word)) && String(Number(word)) === word ? Number(word) : word;
}
