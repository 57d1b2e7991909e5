import { readFileSync } from "node:fs";
import { Command } from "@commander-js/extra-typings";
import { refuseFlagsAsValues, reportFailure, usageError } from "./exit.js";
import { addExamples } from "./options.js";

/** By job, as the help lists them. Each has a file in commands/ that exports `define`, loaded only when it is called. */
const COMMANDS: Record<string, Record<string, string>> = {
  "Simulate, compare and profile": {
    simulate: "play a batch of games, print a summary, write CSV",
    compare: "rank strategies, with a verdict for each pair",
    bench: "time code, profile it, and fail CI on a slowdown",
  },
  "Build a strategy": {
    strategies: "list the built-in shooters and placers",
    init: "write a starter strategy in TypeScript, Python or C",
    check: "test a strategy for illegal moves, crashes and leaking state",
    replay: "show one game shot by shot, or two strategies side by side",
    tune: "find a strategy's best parameters",
  },
  "Run larger studies": {
    tournament: "have every player hide and shoot against every other",
    sweep: "play one run for each combination of rules or parameters",
    worker: "play the games of other machines' runs, from a --queue",
  },
  "Count exactly": {
    odds: "give each cell's chance of a ship, in a game under way",
    layouts: "count layouts, and show where ships tend to lie",
  },
  "The three games": {
    play: "play bataille, amstrad or snakes in the terminal",
    pages: "write the three games as static pages",
    snakes: "simulate and solve snakes and ladders",
  },
};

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
  for (const [job, commands] of Object.entries(COMMANDS)) {
    program.commandsGroup(`${job}:`);
    for (const [name, description] of Object.entries(commands))
      program.command(name).description(description);
  }
  program.commandsGroup("Help:").helpCommand("help [COMMAND]", "show a command's options, with examples");
  const command = program.commands.find((one) => one.name() === called);
  try {
    if (command) (await import(`./commands/${command.name()}.js`)).define(command);
    if (first === undefined) program.outputHelp();
    else
      await program.parseAsync(
        argv.includes("--boards") ? (await import("./board-glob.js")).repeatBoardsFlag(argv) : argv,
        { from: "user" },
      );
  } catch (error) {
    process.exitCode = reportFailure(usageError(error, command?.name()));
  }
}
