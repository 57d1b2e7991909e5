import { accessSync, closeSync, constants, openSync, readSync, statSync } from "node:fs";

/** Source files that we cannot run ourselves. */
export const OTHER_SOURCE =
  /\.(c|cc|cpp|cxx|cs|dart|exs|go|hs|jar|java|jl|kt|lua|ml|php|pl|r|rb|rs|scala|sh|swift|zig)$/i;

/** How a script, and a Linux, Windows or macOS program begin. */
const PROGRAM_STARTS = ["#!", "\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"];

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The permission alone would not do: some disks give it to every file, and data must never be run. */
export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
  } catch {
    return false;
  }
  return looksLikeProgram(path);
}

export function looksLikeProgram(path: string): boolean {
  if (!isFile(path)) return false;
  const start = Buffer.alloc(4);
  try {
    const descriptor = openSync(path, "r");
    readSync(descriptor, start);
    closeSync(descriptor);
  } catch {
    return false;
  }
  return PROGRAM_STARTS.some(
    (mark) => start.toString("latin1").startsWith(mark) && (mark !== "MZ" || /\.exe$/i.test(path)),
  );
}

/** Drops each source file whose program is named too, as `class/*` names both `cleo.c` and `cleo`. */
export function withoutBuiltSources(names: readonly string[]): string[] {
  const isBuilt = (source: string): boolean =>
    ["", ".exe"].some((ending) => names.includes(source.replace(OTHER_SOURCE, ending)));
  return names.filter((name) => !(OTHER_SOURCE.test(name) && isBuilt(name)));
}

export function commandWords(command: string): string[] {
  return command.split(/\s+/).map((word) => word.replace(/^["']|["']$/g, ""));
}
