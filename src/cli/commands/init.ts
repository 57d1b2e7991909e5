import { readFileSync } from "node:fs";
import type { Command } from "@commander-js/extra-typings";
import { checkOutputs, STDOUT, writeOutput } from "../../formats/output/output.js";
import { parseChoice } from "../../input/choice.js";
import { InputError } from "../../input/errors.js";
import { shellLine } from "../../input/shell.js";
import { addExamples } from "../options.js";

const EXTENSIONS = { ts: ".ts", python: ".py", c: ".c" } as const;

export function define(command: Command): void {
  command
    .argument("<LANGUAGE>", "ts, python or c")
    .option("-o, --output <FILE>", "the file to write (default: mine.ts, mine.py or mine.c)")
    .option("--force", "replace an existing file")
    .action(async (language, { output, force }) => {
      const extension = EXTENSIONS[parseChoice("language", language, ["ts", "python", "c"])];
      const path = output ?? `mine${extension}`;
      if (path !== STDOUT && !path.endsWith(extension))
        throw new InputError(`--output must end in ${extension}, like mine${extension}`);
      checkOutputs({ "--output": path }, () => force);
      await writeOutput(
        path,
        readFileSync(new URL(`../../../../docs/examples/starter${extension}`, import.meta.url)),
      );
      if (path !== STDOUT) process.stdout.write(nextSteps(path));
    });
  addExamples(command, "bataille init ts", "bataille init python -o sniper.py", "bataille init c");
}

function nextSteps(path: string): string {
  const asPath = (name: string): string => (/^\.{0,2}\//.test(name) ? name : `./${name}`);
  const program = path.endsWith(".c") ? asPath(path.slice(0, -".c".length)) : undefined;
  const file = path.startsWith("-") ? asPath(path) : path;
  const commands = [
    ...(program ? [["cc", "-O2", "-o", program, file]] : []),
    ["bataille", "check", program ?? file],
    ["bataille", "compare", program ?? file, "parity"],
  ];
  return `Wrote ${shellLine([path])}. Edit it, then:\n${commands.map((words) => `  ${shellLine(words)}\n`).join("")}`;
}
