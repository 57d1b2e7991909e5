import fs from "node:fs";
import { Session } from "node:inspector";
import { createRequire, syncBuiltinESMExports } from "node:module";
import { isAbsolute, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { inlineHost } from "../inline/host.js";
import { type Job, ROLES } from "../job.js";
import { exportsOf } from "../load-strategy.js";
import type { Description } from "../pool.js";
import { cacheFolder } from "./import.js";

const OUR_CODE = fileURLToPath(new URL("../../..", import.meta.url));
const NOT_THE_USERS = /[\\/](node_modules[\\/]|package\.json$|tsconfig[^\\/]*\.json$)/;

/** Loads a module and builds its strategies, noting each file that is read meanwhile. */
export async function describeModule(job: Job, load: () => Promise<void>): Promise<Description> {
  const read = noteReads();
  await load();
  const exported = await exportsOf(job.entrant);
  const roles = ROLES.filter((role) => exported[role]);
  // Whether it accepts these rules is found when it plays.
  for (const role of roles)
    await inlineHost({ ...job, role, long: false })
      .start()
      .catch(() => {});

  const cache = cacheFolder();
  const isTheUsers = (path: string): boolean =>
    isAbsolute(path) &&
    !NOT_THE_USERS.test(path) &&
    !path.startsWith(OUR_CODE) &&
    !(cache && path.startsWith(cache + sep)) &&
    fs.statSync(path, { throwIfNoEntry: false })?.isFile() === true;
  const paths = [...read, ...scripts(), ...Object.keys(createRequire(import.meta.url).cache)];
  const files = new Set(paths.filter(isTheUsers).map((path) => fs.realpathSync(path)));
  return { roles, parameters: exported.parameters, files: [...files] };
}

function noteReads(): Set<string> {
  const read = new Set<string>();
  const note = <Owner>(owner: Owner, name: keyof Owner): void => {
    const original = owner[name] as (...args: unknown[]) => unknown;
    owner[name] = ((path: unknown, ...rest: unknown[]) => {
      if (typeof path === "string") read.add(resolve(path));
      else if (path instanceof URL) read.add(fileURLToPath(path));
      return original(path, ...rest);
    }) as Owner[keyof Owner];
  };
  for (const name of ["readFileSync", "readFile", "createReadStream"] as const) note(fs, name);
  note(fs.promises, "readFile");
  syncBuiltinESMExports();
  return read;
}

/** Every script that V8 has compiled. Nothing else lists the ES modules that Node has loaded. */
function scripts(): string[] {
  const urls: string[] = [];
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => urls.push(params.url));
  session.post("Debugger.enable");
  session.disconnect();
  return urls.map((url) => (url.startsWith("file:") ? fileURLToPath(url) : url));
}
