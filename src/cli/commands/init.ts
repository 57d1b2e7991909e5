import { readFileSync } from "node:fs";
import type { Command } from "@commander-js/extra-typings";
import { checkOutputs, STDOUT, writeOutput } from "../../formats/output.js";
import { parseChoice } from "../../input/choice.js";
import { InputError } from "../../input/errors.js";
import { shellLine } from "../../input/shell.js";
import { addExamples } from "../options.js";

const EXTENSIONS = { ts: ".ts", python: ".py" } as const;

export function define(command: Command): void {
  command
    .argument("<LANGUAGE>", "ts or python")
    .option("-o, --output <FILE>", "the file to write (default: mine.ts or mine.py)")
    .option("--force", "replace an existing file")
    .action(async (language, { output, force }) => {
      const extension = EXTENSIONS[parseChoice("language", language, ["ts", "python"])];
      const path = output ?? `mine${extension}`;
      if (path !== STDOUT && !path.endsWith(extension))
        throw new InputError(`--output must end in ${extension}, like mine${extension}`);
      checkOutputs({ "--output": path }, () => force);
      await writeOutput(
        path,
        readFileSync(new URL(`../../../../docs/examples/starter${extension}`, import.meta.url)),
      );
      if (path === STDOUT) return;
      const file = shellLine([path]);
      const games = extension === ".py" ? " -n 1000" : "";
      console.log(
        `Wrote ${file}. Edit it, then:\n  bataille check ${file}\n  bataille compare ${file} parity${games}`,
      );
    });
  addExamples(command, "bataille init ts", "bataille init python -o sniper.py");
}
