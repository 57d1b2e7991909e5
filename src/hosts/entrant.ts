import { statSync } from "node:fs";
import { basename, dirname, extname, relative, resolve } from "node:path";
import { nearest } from "../input/choice.js";
import { InputError, quote } from "../input/errors.js";
import { resolveParams } from "../input/parameters.js";
import type { Strategy } from "../naval/strategy.js";
import type { BuiltIn } from "../strategies/built-in.js";
import { BUILT_INS, findBuiltIn } from "../strategies/catalogue.js";

/**
 * A strategy as on the command line (`"parity"`, `"new=./mine.ts:depth=3"`, `"exec:ruby bot.rb"`), or a
 * function, alone or with a name.
 */
export type StrategySpec =
  string | Strategy | { name: string; strategy: Strategy; params?: Record<string, string> };

export type Source =
  | { readonly kind: "built-in"; readonly name: string }
  | { readonly kind: "module" | "python"; readonly path: string }
  | { readonly kind: "exec"; readonly command: string }
  | { readonly kind: "function"; readonly strategy: Strategy };

/** A strategy in a run. */
export interface Entrant {
  readonly label: string;
  /** Whether the user chose the label. */
  readonly labelled?: boolean;
  readonly source: Source;
  readonly params: Record<string, string>;
  /** As it was typed, less its label. A function has none. */
  readonly spec?: string;
}

/** An entrant with the labels that it could take, from the shortest to the most telling. */
type Candidate = Omit<Entrant, "label"> & { labels: string[] };

export const MAX_STRATEGIES = 200;

/** Reads strategies, and gives each the shortest label that tells it from the others. */
export function resolveEntrants(specs: readonly StrategySpec[]): Entrant[] {
  if (!Array.isArray(specs) || specs.length === 0 || specs.length > MAX_STRATEGIES) {
    throw new InputError(`a run takes a list of 1 to ${MAX_STRATEGIES} strategies: see bataille strategies`);
  }
  const candidates = Array.from(specs, readSpec);
  const taken = new Set<string>();
  for (const { labels } of candidates.filter(({ labelled }) => labelled)) {
    if (taken.has(labels[0]))
      throw new InputError(`two strategies are labelled ${quote(labels[0])}: rename one`);
    taken.add(labels[0]);
  }
  return candidates.map((candidate) => {
    const { labels, ...entrant } = candidate;
    if (entrant.labelled) return { ...entrant, label: labels[0] };
    const namesakes = candidates.filter((other) => !other.labelled && other.labels[0] === labels[0]);
    const variety = (level: number): number => new Set(namesakes.map((other) => other.labels[level])).size;
    const varieties = labels.map((_, level) => variety(level));
    const telling = labels[varieties.indexOf(Math.max(...varieties))];
    let label = telling;
    for (let copy = 2; taken.has(label); copy++) label = `${telling}-${copy}`;
    taken.add(label);
    return { ...entrant, label };
  });
}

function readSpec(spec: StrategySpec): Candidate {
  if (typeof spec === "function") {
    return { source: { kind: "function", strategy: spec }, params: {}, labels: [spec.name || "strategy"] };
  }
  if (typeof spec !== "string") {
    if (typeof spec?.strategy !== "function" || !spec.name) {
      throw new InputError("a strategy must be a name, a path, a function, or { name, strategy }");
    }
    const source = { kind: "function", strategy: spec.strategy } as const;
    return { source, params: spec.params ?? {}, labels: [String(spec.name)], labelled: true };
  }
  const [, label, rest] = /^([\p{L}\p{N}_][\p{L}\p{N}_.-]*)=(.+)$/su.exec(spec) ?? [];
  return label && !isFile(spec) ? { ...readText(rest), labels: [label], labelled: true } : readText(spec);
}

function readText(spec: string): Candidate {
  if (spec.startsWith("exec:")) return readCommand(spec);
  const file = /^(.*?\.(?:[cm]?[jt]s|py))(?::(.*))?$/is.exec(spec);
  const [, name, settings = ""] = file ?? (/^([^:]*)(?::(.*))?$/s.exec(spec) as RegExpExecArray);
  const suffix = settings && `:${settings}`;
  if (file === null) {
    const builtIn = builtInNamed(name);
    const params = checkParams(builtIn, readParams(spec, settings));
    const labels = [builtIn.name, builtIn.name + suffix];
    return { source: { kind: "built-in", name: builtIn.name }, params, spec, labels };
  }
  if (!isFile(name))
    throw new InputError(
      `there is no strategy file ${name}: check the path, or write one with bataille init`,
    );
  const path = resolve(name);
  const stem = basename(path, extname(path));
  const folder = relative(".", dirname(path)).replaceAll("\\", "/") || ".";
  return {
    source: { kind: /\.py$/i.test(path) ? "python" : "module", path },
    params: readParams(spec, settings),
    spec,
    labels: [
      stem,
      stem + suffix,
      `${folder}/${stem}`,
      `${folder}/${stem}${suffix}`,
      basename(path) + suffix,
      spec,
    ],
  };
}

function readCommand(spec: string): Candidate {
  const command = spec.slice("exec:".length).trim();
  if (command === "") throw new InputError('exec: needs a command, like "exec:ruby bot.rb"');
  const words = command.split(/\s+/).map((word) => word.replace(/^["']|["']$/g, ""));
  const program =
    words.findLast((word) => /^[^-=]+\.[a-z]{1,5}$/i.test(basename(word).replaceAll("-", ""))) ?? words[0];
  const labels = [basename(program, extname(program)) || "bot", command];
  return { source: { kind: "exec", command }, params: {}, spec, labels };
}

function builtInNamed(name: string): BuiltIn {
  const found = findBuiltIn(name.toLowerCase());
  if (found) return found;
  const names = BUILT_INS.map((builtIn) => builtIn.name);
  const near = nearest(name.toLowerCase(), names);
  const fix = `one of ${names.join(", ")}, a .js, .mjs, .ts or .py file, or exec:COMMAND`;
  throw new InputError(
    `unknown strategy ${quote(name)}: ${near ? `did you mean ${near}? Use` : "use"} ${fix}`,
  );
}

function readParams(spec: string, settings: string): Record<string, string> {
  const pairs = (settings === "" ? [] : settings.split(",")).map((setting) => {
    const match = /^\s*([^=\s]+)\s*=(.*)$/s.exec(setting);
    if (match) return [match[1], match[2]];
    throw new InputError(
      `${quote(setting)} in ${quote(spec)} is not a parameter: write name=value, like depth=3,bias=2`,
    );
  });
  return Object.fromEntries(pairs);
}

export function checkParams(builtIn: BuiltIn, params: Record<string, string>): Record<string, string> {
  resolveParams(builtIn.name, builtIn.parameters ?? {}, params);
  return params;
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
