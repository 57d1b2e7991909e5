import { readdirSync, readFileSync } from "node:fs";

/** A bundle that holds copies of packages must carry their notices. */
export function licenceNotices(packages) {
  const notices = packages.map((name) => {
    const folder = `node_modules/${name}`;
    const file = readdirSync(folder).find((one) => /^licen[cs]e/i.test(one)) ?? "README.md";
    const text = readFileSync(`${folder}/${file}`, "utf8");
    return `/*! Includes part of ${name}.\n\n${text.slice(text.lastIndexOf("Copyright")).trim()}\n*/`;
  });
  return notices.join("\n");
}
