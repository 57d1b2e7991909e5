import type { Command } from "@commander-js/extra-typings";
import { resolveEntrants } from "../../hosts/entrant.js";
import { InputError } from "../../input/errors.js";
import { oneLine } from "../../report/style.js";
import { warn } from "../console.js";
import { interruption } from "../exit.js";
import { addExamples, addFlags } from "../options.js";

export function define(command: Command): void {
  addFlags(command, "Options", ["queue", "workers", "maxBots"]);
  addExamples(
    command,
    "bataille worker --queue redis://queue.example:6379",
    "BATAILLE_QUEUE=rediss://:PASSWORD@queue.example bataille worker mine.ts",
  );
  command
    .argument("[STRATEGY...]", "the modules and bots that this worker may run, besides the built-ins")
    .action(async (names, options: { queue?: string | true; workers?: string; maxBots?: string }) => {
      if (names.some((name) => /^rediss?:\/\//.test(name)))
        throw new InputError("a queue's URL is not a strategy: put --queue before it");
      const { resolveCapacity } = await import("../../runs/plan.js");
      const { work } = await import("../../queue/worker.js");
      const own = names.length > 0 ? resolveEntrants(names) : [];
      const log = (message: string): void => console.error(oneLine(message));
      const settings = { ...resolveCapacity(options, own), own, log, warn };
      await work(
        options.queue ?? true,
        settings,
        interruption("the worker has stopped, and given back its games"),
      );
    });
}
