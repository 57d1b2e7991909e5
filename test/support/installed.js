import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { inject } from "vitest";
import { launch, ROOT, workspace } from "./cli.js";
import { unpacked } from "./pack.js";

/**
 * A workspace outside the checkout, with what `npm pack` ships and only its declared dependencies. It
 * needs no network; scripts/try-install.js does real installs.
 */
export function installed(files) {
  const space = workspace(files);
  const target = space.path("node_modules/bataille-navale");
  cpSync(unpacked(inject("scratch")), target, { recursive: true });

  const { dependencies, bin } = JSON.parse(readFileSync(join(target, "package.json"), "utf8"));
  const links = Object.keys(dependencies).map((name) => [name, join(ROOT, "node_modules", name)]);
  for (const [name, source] of [...links, [".bin/bataille", join(target, bin.bataille)]]) {
    const link = space.path(`node_modules/${name}`);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(source, link);
  }

  const node = (...args) => launch(process.execPath, args, { cwd: space.folder }).done;
  const PATH = [space.path("node_modules/.bin"), dirname(process.execPath), process.env.PATH].join(delimiter);
  return {
    ...space,
    node,
    bataille: (...args) => node(join(target, bin.bataille), ...args),
    /** Runs lines of shell, with `bataille` on the PATH, up to the first that fails. */
    shell: (script, { cwd = space.folder, env } = {}) =>
      launch("bash", ["-eo", "pipefail", "-c", script], { cwd, env: { PATH, ...env } }).done,
  };
}
