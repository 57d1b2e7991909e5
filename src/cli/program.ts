import { readFileSync } from "node:fs";
import { Command } from "@commander-js/extra-typings";
import { COMMANDS } from "./catalogue.js";
import { refuseFlagsAsValues, reportFailure, usageError } from "./exit.js";
import { addExamples } from "./options.js";

/** Runs one command line, given the words after `bataille`. It leaves the status in `process.exitCode`. */
export async function main(argv: readonly string[]): Promise<void> {
  const { version } = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));
  const program = new Command("bataille")
    .description("Simulate, compare and profile Battleship shooters.")
    .version(version, "-V, --version", "show the version")
    .helpOption("-h, --help", "show this help")
    .configureOutput({ outputError: () => {} })
    .hook("preAction", (_, command) => refuseFlagsAsValues(command.options, argv))
    .exitOverride();
  addExamples(
    program,
    "bataille simulate -n 1M -o shots.csv",
    "bataille compare parity density --report report.html",
    "bataille bench --filter jouerCoup",
  );

  const [first, second] = argv;
  const called = first === "help" ? second : first;
  try {
    for (const [job, commands] of Object.entries(COMMANDS)) {
      for (const [name, { description, load }] of Object.entries(commands)) {
        const command = program.command(name).description(description).helpGroup(`${job}:`);
        if (name === called) (await load()).define(command);
      }
    }
    program.commandsGroup("Help:").helpCommand("help [COMMAND]", "show a command's options, with examples");
    if (first === undefined) program.outputHelp();
    else
      await program.parseAsync(
        argv.includes("--boards") ? (await import("./board-glob.js")).repeatBoardsFlag(argv) : argv,
        { from: "user" },
      );
  } catch (error) {
    const command = program.commands.find((one) => one.name() === called);
    process.exitCode = reportFailure(usageError(error, command?.name()));
  }
}
