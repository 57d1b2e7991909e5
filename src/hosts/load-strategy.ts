import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../input/errors.js";
import type { Strategy } from "../naval/strategy.js";
import type { Source } from "./entrant.js";

/** The function behind a built-in, a module or a function. Bots have none. */
export async function loadStrategy(source: Source): Promise<Strategy> {
  if (source.kind === "function") return source.strategy;
  if (source.kind === "module") return loadModule(source.path);
  // Loaded late, so that the thread of a user's module starts sooner.
  const { findBuiltIn } = await import("../strategies/catalogue.js");
  const builtIn = source.kind === "built-in" ? findBuiltIn(source.name) : undefined;
  if (builtIn) return builtIn.strategy;
  throw new InputError("a bot in another process cannot play here: use a built-in strategy or a module");
}

async function loadModule(path: string): Promise<Strategy> {
  const exported = await importUserModule(path);
  // CommonJS gives the function itself, and CommonJS compiled from ESM gives it two levels down.
  const strategy = [exported, exported?.default, exported?.default?.default].find(
    (value) => typeof value === "function",
  );
  if (strategy) return strategy as Strategy;
  throw new InputError(
    `${path} exports no strategy: add "export default" before a function (setup) => ({ start, aim })`,
  );
}

interface Exports {
  default?: Exports;
}

/** Imports TypeScript or JavaScript, ESM or CommonJS, whatever the nearest package.json says. */
export async function importUserModule(path: string): Promise<Exports | undefined> {
  if (path.endsWith(".mjs")) return importNatively(path);
  const { createJiti } = await import("jiti");
  // Its interop wraps modules in a Proxy, which would slow every use of an import.
  return createJiti(import.meta.url, { interopDefault: false, fsCache: cacheFolder() }).import(path);
}

/**
 * Loading the compiler takes every new thread half a second, so its output is kept, checked by a hash of the
 * source. The loader's own default is the shared temporary folder, where others could put code.
 */
function cacheFolder(): string | false {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const caches = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, ".cache"));
  return caches ? join(caches, "bataille") : false;
}

async function importNatively(path: string): Promise<Exports> {
  try {
    return await import(pathToFileURL(path).href);
  } catch (error) {
    // Node gives no place for a module that does not parse.
    if (error instanceof SyntaxError && !error.stack?.includes("file:"))
      error.message += `: node --check ${path} shows where`;
    throw error;
  }
}
