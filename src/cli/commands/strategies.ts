import type { Command } from "@commander-js/extra-typings";
import { type Paint, SGR, wrap } from "../../report/style.js";
import type { BuiltIn } from "../../strategies/built-in.js";
import { BUILT_INS } from "../../strategies/catalogue.js";
import { type PrintOptions, printResults } from "../console.js";
import { addExamples, addOptions, JSON_OPTION } from "../options.js";

export function define(command: Command): void {
  addOptions(command, JSON_OPTION);
  addExamples(command, "bataille strategies");
  command.action((options: PrintOptions) => {
    const strategies = BUILT_INS.map(({ name, definition, source, parameters }) => ({
      name,
      definition,
      source,
      params: meaningsOf(parameters),
    }));
    printResults(options, { version: 1, strategies }, (paint) =>
      BUILT_INS.map((one) => describe(one, paint)).join("\n\n"),
    );
  });
}

function describe({ name, definition, source, parameters }: BuiltIn, paint: Paint): string {
  const settings = Object.entries(meaningsOf(parameters)).map(
    ([param, meaning]) => `${name}:${param}=… ${meaning}`,
  );
  const lines = [definition, ...settings, `Source: ${source}`].flatMap((text) => wrap(text, 76));
  return [paint(SGR.bold, name), ...lines.map((line) => `  ${line}`)].join("\n");
}

function meaningsOf(parameters: BuiltIn["parameters"] = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(parameters).map(([name, { meaning = "" }]) => [name, meaning]));
}
