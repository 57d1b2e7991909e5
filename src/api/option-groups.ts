// The options that mean the same in several commands. Values stay text on the command line: the library parses them.

import type { BatchOptions } from "../batch/options.js";
import type { Controls } from "../batch/runner.js";
import { declareOptions, ON_WARNING, under, type WarningOption } from "../input/options.js";
import { RULE_OPTIONS } from "../naval/rule-options.js";
import type { GameOptions } from "../runs/games.js";
import type { RunOptions } from "../runs/run.js";
import type { QueueOption } from "./queue-option.js";
import type { ReportOptions } from "./report-files.js";

export const CONTROL_OPTIONS = declareOptions<Controls & WarningOption>()({
  signal: { kind: "signal" },
  onProgress: { kind: "callback" },
  ...ON_WARNING,
});

export const BATCH_OPTIONS = declareOptions<BatchOptions & WarningOption>()({
  ...under("Games", {
    games: { flag: "-n, --games <N>", help: "how many games, like 5000, 10k, 2M or 1e6 (default: 10k)" },
    seed: { kind: "seed", flag: "--seed <TEXT>", help: 'any text; "random" draws one (default: 1)' },
    firstGame: { flag: "--first-game <N>", help: "the number of the first game (default: 0)" },
    shard: { flag: "--shard <I/N>", help: "play only slice I of N of those games, counting from 1" },
    workers: { flag: "--workers <N>", help: "how many games to play at once (default: the cores)" },
  }),
  ...CONTROL_OPTIONS,
});

export const GAME_OPTIONS = declareOptions<GameOptions>()({
  ...RULE_OPTIONS,
  ...under("Rules", {
    placement: {
      flag: "--placement <PLACER>",
      help: "who hides the fleets: retry, uniform, edges, spread, human, adaptive, or a module or bot that places (default: retry)",
    },
    match: {
      flag: "--match <N>",
      help: "the games in a match, over which a shooter and a placer may learn (default: 1)",
    },
    boards: {
      flag: "--boards <FILE>",
      help: 'play these boards in rotation; may be repeated; - is standard input; "practice" is built in',
      repeats: true,
    },
    water: {
      flag: "--water <MARK>",
      help: "the symbol for water in the --boards, if it is unusual, like E or -1",
    },
  }),
});

export const CSV_OPTIONS = under("Output", {
  output: {
    kind: "path",
    flag: "-o, --output <FILE>",
    help: "write a CSV row for each game; - is standard output",
  },
  csvStyle: { flag: "--csv-style <STYLE>", help: "plain or excel-fr (default: plain)" },
  force: { kind: "switch", flag: "--force", help: "replace existing files" },
});

export const REPORT_OPTIONS = under("Output", {
  report: { kind: "path", flag: "--report <FILE>", help: "write a self-contained HTML report" },
  figures: { kind: "path", flag: "--figures <DIR>", help: "write each of the report's plots as an SVG file" },
});

export const TIMEOUT_OPTIONS = under("Your own strategies", {
  moveTimeout: { flag: "--move-timeout <TIME>", help: "the most that a move may take (default: 2s)" },
  startTimeout: { flag: "--start-timeout <TIME>", help: "the most that starting may take (default: 10s)" },
});

export const HOST_OPTIONS = under("Your own strategies", {
  ...TIMEOUT_OPTIONS,
  maxBots: {
    flag: "--max-bots <N>",
    help: "the most processes of modules and bots alive at once (default: 32)",
  },
  botLog: { kind: "path", flag: "--bot-log <FILE>", help: "record what is said to and by bots" },
});

/** Those of `simulate`, on which the other commands that play runs build. */
export const RUN_OPTIONS = declareOptions<RunOptions & QueueOption & ReportOptions>()({
  strategies: {},
  ...BATCH_OPTIONS,
  ...under("Games", {
    queue: {
      flag: "--queue [URL]",
      help: "share games through Redis or Valkey (default URL: $BATAILLE_QUEUE)",
    },
    kernel: {
      kind: "switch",
      flag: "--no-kernel",
      help: "play in JavaScript, not WebAssembly: the same games, slower",
    },
  }),
  ...GAME_OPTIONS,
  ...CSV_OPTIONS,
  ...under("Output", {
    resume: {
      kind: "switch",
      flag: "--resume",
      help: "keep the games that the output file holds, and play the rest",
    },
    summary: { kind: "path", flag: "--summary <FILE>", help: "write a CSV row for each strategy" },
    trace: {
      kind: "path",
      flag: "--trace <FILE>",
      help: "write each game's layout, shots and answers as JSON Lines",
    },
    heat: {
      kind: "switch",
      flag: "--heat",
      help: "add to the --trace what a strategy believed before each shot",
    },
  }),
  ...REPORT_OPTIONS,
  ...HOST_OPTIONS,
  ...under("Your own strategies", {
    keepGoing: {
      kind: "switch",
      flag: "--keep-going",
      help: "list a strategy that cannot play as failed, and go on",
    },
  }),
});
