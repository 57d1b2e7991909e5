import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

/** Imports TypeScript or JavaScript, ESM or CommonJS, whatever the nearest package.json says. */
export async function importUserModule(path: string): Promise<unknown> {
  if (path.endsWith(".mjs")) return importNatively(path);
  // Imported as ESM, Node would first search all of its code for exports, in every process.
  const { createJiti }: typeof import("jiti") = createRequire(import.meta.url)("jiti");
  // Its interop wraps modules in a Proxy, which would slow every use of an import.
  const options = { interopDefault: false, fsCache: cacheFolder() };
  const loader = (): ReturnType<typeof createJiti> => {
    try {
      return createJiti(import.meta.url, { ...options, tsconfigPaths: dirname(path) });
    } catch {
      // A tsconfig that extends a package which is not installed must not stop a module that needs no paths.
      return createJiti(import.meta.url, options);
    }
  };
  return loader().import(path);
}

/**
 * Loading the compiler takes every new process half a second, so its output is kept, checked by a hash of the
 * source. The loader's own default is the shared temporary folder, where others could put code.
 */
export function cacheFolder(): string | false {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const caches = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, ".cache"));
  return caches ? join(caches, "bataille") : false;
}

async function importNatively(path: string): Promise<unknown> {
  try {
    return await import(pathToFileURL(path).href);
  } catch (error) {
    // Node gives no place for a module that does not parse.
    if (error instanceof SyntaxError && !error.stack?.includes("file:"))
      error.message += `: node --check ${path} shows where`;
    throw error;
  }
}
