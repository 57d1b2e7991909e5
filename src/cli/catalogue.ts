import type { Command } from "@commander-js/extra-typings";

interface Listed {
  readonly description: string;
  /** Called for the command that runs and no other, to keep the start quick. */
  readonly load: () => Promise<{ define(command: Command): void }>;
}

/** By job, as the help lists them. */
export const COMMANDS: Record<string, Record<string, Listed>> = {
  "Measure strategies and code": {
    simulate: {
      description: "play a batch of games, print a summary, write CSV",
      load: () => import("./commands/simulate.js"),
    },
    compare: {
      description: "rank strategies, with a verdict for each pair",
      load: () => import("./commands/compare.js"),
    },
    bench: {
      description: "time code, profile it, and fail CI on a slowdown",
      load: () => import("./commands/bench.js"),
    },
  },
  "Build a strategy": {
    strategies: {
      description: "list the built-in shooters and placers",
      load: () => import("./commands/strategies.js"),
    },
    init: {
      description: "write a starter strategy in TypeScript, Python or C",
      load: () => import("./commands/init.js"),
    },
    check: {
      description: "test a strategy for illegal moves, crashes and leaking state",
      load: () => import("./commands/check.js"),
    },
    replay: {
      description: "show one game shot by shot, or two strategies side by side",
      load: () => import("./commands/replay.js"),
    },
    tune: {
      description: "find a strategy's best parameters",
      load: () => import("./commands/tune.js"),
    },
  },
  "Run larger studies": {
    tournament: {
      description: "have every player hide and shoot against every other",
      load: () => import("./commands/tournament.js"),
    },
    sweep: {
      description: "play one run for each combination of rules or parameters",
      load: () => import("./commands/sweep.js"),
    },
    worker: {
      description: "play the games of other machines' runs, from a --queue",
      load: () => import("./commands/worker.js"),
    },
  },
  "Count exactly": {
    odds: {
      description: "give each cell's chance of a ship, in a game under way",
      load: () => import("./commands/odds.js"),
    },
    layouts: {
      description: "count layouts, and show where ships tend to lie",
      load: () => import("./commands/layouts.js"),
    },
  },
  "The three games": {
    play: {
      description: "play bataille, amstrad or snakes in the terminal",
      load: () => import("./commands/play.js"),
    },
    pages: {
      description: "write the three games as static pages",
      load: () => import("./commands/pages.js"),
    },
    snakes: {
      description: "simulate and solve snakes and ladders",
      load: () => import("./commands/snakes.js"),
    },
  },
};
