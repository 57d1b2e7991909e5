import { existsSync } from "node:fs";
import { namesStrategy } from "../hosts/read-spec.js";

/** Tells a file to read from a strategy to play. With one of the `usual` endings, it is a file even if missing. */
export function isDataFile(name: string, usual: RegExp): boolean {
  if (usual.test(name) && !/(^|=)exec:|\.([cm]?[jt]s|py):/i.test(name)) return true;
  return existsSync(name) && !namesStrategy(name);
}
