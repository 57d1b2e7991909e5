import { createHash } from "node:crypto";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename } from "node:path";
import type { Source } from "./entrant.js";
import { commandWords } from "./programs.js";

const MAX_SCRIPT_BYTES = 10_000_000;

/** The user's files that a strategy's name points to. A module's process tells which others it loads. */
export function namedFiles(source: Source): string[] {
  if ("path" in source) return [source.path];
  // The first word is the interpreter, or a native program that differs from machine to machine.
  return source.kind === "exec" ? commandWords(source.command).slice(1).filter(isScript) : [];
}

function isScript(word: string): boolean {
  try {
    const stats = statSync(word);
    return (
      stats.isFile() &&
      stats.size <= MAX_SCRIPT_BYTES &&
      /\.(py|[cm]?[jt]s|rb|pl|php|lua|r|jl|sh|jar)$/i.test(word)
    );
  } catch {
    return false;
  }
}

/** Changes with a strategy's files, those that it `loaded` too, and with its command. */
export function fingerprintOf(source: Source, loaded: readonly string[] = []): string {
  const files = new Set([...namedFiles(source).map((file) => realpathSync(file)), ...loaded]);
  return digestOf(
    [...files],
    source.kind === "exec" ? commandWords(source.command).map((word) => basename(word)) : [],
  );
}

/** The same whatever the files' order and line endings. */
export function digestOf(files: readonly string[], texts: readonly string[] = []): string {
  const hash = (text: string): string => createHash("sha256").update(text).digest("hex");
  const contents = files.map((file) => readFileSync(file, "latin1").replaceAll("\r\n", "\n"));
  return hash([...contents, ...texts].map(hash).sort().join()).slice(0, 12);
}
