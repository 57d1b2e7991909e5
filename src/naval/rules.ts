import { parseChoice } from "../input/choice.js";
import { InputError, quote } from "../input/errors.js";

const TOUCHING = ["allowed", "corners", "none"] as const;
const FEEDBACK = ["hit", "sunk", "ship", "full"] as const;

/** Whether ships may touch: anywhere, only diagonally, or not at all. */
export type Touching = (typeof TOUCHING)[number];
/** What an answer tells: hit or miss; also that a ship sank; also which one; or the ship of every hit. */
export type Feedback = (typeof FEEDBACK)[number];

/** The rules of a game, as a plain value. */
export interface Rules {
  readonly width: number;
  readonly height: number;
  /** The ships' lengths, in placement order. */
  readonly fleet: readonly number[];
  readonly touching: Touching;
  readonly feedback: Feedback;
}

/** A preset or a whole set of rules, then the parts that override it. */
export interface RuleOptions {
  /** `bataille` (the default), `classic`, `amstrad`, `russian`, or like `8x8/4-3-3-2/allowed/sunk`. */
  rules?: string | Rules;
  /** Width, then height: `"12x8"`. */
  size?: string;
  fleet?: string | readonly number[];
  touching?: Touching;
  feedback?: Feedback;
}

export const MAX_SIDE = 100;
export const MAX_SHIPS = 100;

const PRESETS: Readonly<Record<string, string>> = {
  bataille: "10x10/5-4-3-3-2/allowed/sunk",
  classic: "10x10/5-4-3-3-2/allowed/ship",
  amstrad: "10x10/1-1-1-1-2-2-3/allowed/hit",
  russian: "10x10/4-3-3-2-2-2-1-1-1-1/none/sunk",
};

/** Validates rule options, and refuses a fleet that plainly cannot fit. Other options are left alone. */
export function resolveRules(options: RuleOptions = {}): Rules {
  const [size, fleet, touching, feedback] = partsOf(options.rules ?? "bataille");
  const rules = {
    ...parseSize(options.size ?? size),
    fleet: parseFleet(options.fleet ?? fleet),
    touching: parseChoice("--touching rule", options.touching ?? touching, TOUCHING),
    feedback: parseChoice("--feedback level", options.feedback ?? feedback, FEEDBACK),
  };
  checkRoom(rules);
  return rules;
}

/** The canonical name: a preset's where one matches, else the rules spelled out. */
export function rulesName(rules: Rules): string {
  const spelled = spellRules(rules);
  return Object.keys(PRESETS).find((name) => PRESETS[name] === spelled) ?? spelled;
}

/** A game is forfeited when it is not won within this many shots. */
export function shotLimit({ width, height }: Rules): number {
  return 2 * width * height;
}

/** How many cells the ships cover, which is the hits that win a game. */
export function fleetCells(fleet: readonly number[]): number {
  return fleet.reduce((sum, length) => sum + length, 0);
}

/** For each ship, what `make` gives for its length. Ships of one length share one value. */
export function byShip<Value>(fleet: readonly number[], make: (length: number) => Value): Value[] {
  const byLength = new Map([...new Set(fleet)].map((length) => [length, make(length)]));
  return fleet.map((length) => byLength.get(length) as Value);
}

function spellRules({ width, height, fleet, touching, feedback }: Rules): string {
  return `${width}x${height}/${fleet.join("-")}/${touching}/${feedback}`;
}

function partsOf(rules: string | Rules): string[] {
  if (typeof rules !== "string" && typeof rules.fleet?.join !== "function") {
    throw new InputError(
      'rules must be text, like "classic", or an object as resolveRules gives, with a list as its fleet',
    );
  }
  const text = typeof rules === "string" ? rules : spellRules(rules);
  const spelled = text.includes("/") ? text : PRESETS[parseChoice("--rules", text, Object.keys(PRESETS))];
  const parts = spelled.split("/");
  if (parts.length === 4) return parts;
  throw new InputError(
    `--rules ${quote(text)} must be a preset, or have four parts like 8x8/4-3-3-2/allowed/sunk`,
  );
}

export function parseSize(text: string): { width: number; height: number } {
  const match = /^\s*(\d+)(?:\s*[x×*]\s*(\d+))?\s*$/i.exec(text);
  const [width, height] = [Number(match?.[1]), Number(match?.[2] ?? match?.[1])];
  if ([width, height].every((side) => side >= 1 && side <= MAX_SIDE)) return { width, height };
  throw new InputError(
    `--size must be WIDTHxHEIGHT, each from 1 to ${MAX_SIDE}, like 10x10, not ${quote(text)}`,
  );
}

export function parseFleet(fleet: string | readonly number[]): number[] {
  const text = String(fleet).trim();
  const lengths = text.split(/\s*[,;\s-]\s*/).map((part) => (/^\d+$/.test(part) ? Number(part) : 0));
  if (lengths.includes(0)) {
    throw new InputError(`--fleet must list ship lengths of 1 or more, like 5,4,3,3,2, not ${quote(text)}`);
  }
  if (lengths.length > MAX_SHIPS) {
    throw new InputError(`--fleet has ${lengths.length} ships: use at most ${MAX_SHIPS}`);
  }
  return lengths;
}

function checkRoom({ width, height, fleet, touching }: Rules): void {
  const refuse = (cause: string): never => {
    throw new InputError(
      `${cause} cannot fit on a ${width}x${height} board: use a larger --size or a smaller --fleet`,
    );
  };
  const longest = Math.max(...fleet);
  const cells = fleetCells(fleet);
  if (longest > Math.max(width, height)) refuse(`a ship of ${longest} cells`);
  if (cells > width * height) refuse(`a fleet of ${cells} cells`);
  // Kept apart, each ship owns a strip of water below and to its right, on a board one cell larger.
  if (touching === "none" && 2 * (cells + fleet.length) > (width + 1) * (height + 1)) {
    refuse(`a fleet of ${cells} cells whose ships may not touch`);
  }
}
