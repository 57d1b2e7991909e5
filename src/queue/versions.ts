import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Source } from "../hosts/entrant.js";
import { InputError } from "../input/errors.js";

/** A strategy as machines can agree on it, wherever each keeps its files. It is only ever compared. */
export interface Identity {
  readonly builtIn: boolean;
  readonly name: string;
  readonly digest: string;
}

const BUILT = fileURLToPath(new URL("..", import.meta.url));
/** The code that decides a game's result, and the code that carries it. */
const ENGINE_FOLDERS = ["random", "naval", "strategies", "queue"];
const MAX_SCRIPT_BYTES = 10_000_000;

/** The package's version and a digest of its engine, so that two builds of one version are told apart too. */
export function engineVersion(): string {
  const { version } = JSON.parse(readFileSync(join(BUILT, "../../package.json"), "utf8"));
  const files = ENGINE_FOLDERS.flatMap((folder) =>
    (readdirSync(join(BUILT, folder), { recursive: true }) as string[]).map((name) =>
      join(BUILT, folder, name),
    ),
  );
  return `${version}+${digestOf(files.filter((file) => file.endsWith(".js")))}`;
}

export function identityOf(source: Source): Identity {
  if (source.kind === "function") {
    throw new InputError(
      "a strategy passed as a function cannot go on a queue: put it in a module, and give its path",
    );
  }
  if (source.kind === "built-in") return { builtIn: true, name: source.name, digest: "" };
  if (source.kind !== "exec")
    return { builtIn: false, name: basename(source.path), digest: digestOf([source.path]) };
  // Folders are left out, since each machine has its own. The first word is the interpreter or a native program.
  const words = source.command.split(/\s+/).map((word) => word.replace(/^["']|["']$/g, ""));
  return {
    builtIn: false,
    name: `exec:${words.map((word) => basename(word)).join(" ")}`,
    digest: digestOf(words.slice(1).filter(isScript)),
  };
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

/** The same whatever the files' order and line endings. */
function digestOf(files: readonly string[]): string {
  const hash = (text: string): string => createHash("sha256").update(text).digest("hex");
  const each = files.map((file) => hash(readFileSync(file, "latin1").replaceAll("\r\n", "\n")));
  return hash(each.sort().join()).slice(0, 12);
}
