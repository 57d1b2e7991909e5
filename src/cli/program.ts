import { readFileSync } from "node:fs";
import { Command } from "@commander-js/extra-typings";
import { refuseFlagsAsValues, reportFailure, usageError } from "./exit.js";

/** Each command has a file in commands/, loaded only when it is called, which exports `define`. */
const COMMANDS = {
  simulate: "play a batch of games, print a summary, write CSV",
  compare: "rank strategies, with a verdict for each pair",
  tournament: "have every player hide and shoot against every other",
  sweep: "play one run for each combination of rules or parameters",
  tune: "find a strategy's best parameters",
  replay: "show one game shot by shot, or two strategies side by side",
  strategies: "list the built-in strategies",
  init: "write a starter strategy",
  check: "try your strategies against the contract",
  odds: "give the exact chances in a game under way",
  layouts: "count layouts exactly, and show where ships tend to lie",
  bench: "benchmark, gate and profile",
  worker: "take games from a shared queue",
  snakes: "simulate and solve snakes and ladders",
  play: "play bataille, amstrad or snakes in the terminal",
  pages: "write the three games as static pages",
};

/** Runs one command line, given the words after `bataille`. It leaves the status in `process.exitCode`. */
export async function main(argv: readonly string[]): Promise<void> {
  const { version } = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));
  const program = new Command("bataille")
    .description("Simulate, compare and profile Battleship shooters.")
    .version(version)
    .addHelpText("after", "\nExample:\n  bataille simulate -n 1M -o shots.csv")
    .configureOutput({ outputError: () => {} })
    .hook("preAction", (_, command) => refuseFlagsAsValues(command.options, argv))
    .exitOverride();

  const [first, second] = argv;
  const called = first === "help" ? second : first;
  try {
    for (const [name, description] of Object.entries(COMMANDS)) {
      const command = program.command(name).description(description);
      if (name === called) (await import(`./commands/${name}.js`)).define(command);
    }
    if (first === undefined) program.outputHelp();
    else
      await program.parseAsync(
        argv.includes("--boards") ? (await import("./board-glob.js")).repeatBoardsFlag(argv) : argv,
        { from: "user" },
      );
  } catch (error) {
    process.exitCode = reportFailure(
      usageError(error, called && Object.hasOwn(COMMANDS, called) ? called : undefined),
    );
  }
}
