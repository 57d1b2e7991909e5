import { InputError, quote } from "./errors.js";

const COUNT = /^(\d+(?:\.\d+)?)(?:e\+?(\d{1,2})|([km]))?$/i;
const THOUSANDS = /^\d{1,3}([, \u00a0\u202f]\d{3})+$/;

/** Reads a number as people write counts: `5000`, `5e3`, `5_000`, `5k`, `2.5M`. Anything else is `NaN`. */
export function readCount(value: string | number): number {
  const text = String(value).trim();
  const match = COUNT.exec(text.replace(THOUSANDS.test(text) ? /\D/g : /_/g, ""));
  const exponent = match?.[2] ?? { k: 3, m: 6 }[match?.[3]?.toLowerCase() ?? ""] ?? 0;
  return Number(`${match?.[1]}e${exponent}`);
}

export function parseCount(flag: string, value: string | number, min: number, max: number): number {
  const count = readCount(value);
  if (Number.isInteger(count) && count >= min && count <= max) return count;
  throw new InputError(
    `${flag} must be a whole number from ${min} to ${formatCount(max)}, not ${quote(value)}`,
  );
}

/** `1234567` as `1,234,567`. Intl would do it too, for 10 ms of start-up. */
export function formatCount(count: number | bigint): string {
  return String(typeof count === "number" ? Math.round(count) : count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `1 game`, `2,000 games`. */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
