import { oneLine, type Paint, SGR } from "./style.js";
import { alignLeft, alignRight, widthOf } from "./width.js";

/** A table of plain text, which each output format draws in its own way. */
export interface Table {
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** The columns that hold words, and so align left. The others hold numbers. */
  readonly textColumns: readonly number[];
}

export function terminalTable({ header, rows, textColumns }: Table, paint: Paint): string {
  const cells = [header, ...rows].map((row) => row.map(oneLine));
  const widths = header.map((_, column) => Math.max(...cells.map((row) => widthOf(row[column]))));
  const pad = (cell: string, column: number): string =>
    (textColumns.includes(column) ? alignLeft : alignRight)(cell, widths[column]);
  const [head, ...body] = cells.map((row) => row.map(pad).join("  ").trimEnd());
  return [paint(SGR.bold, head), ...body].join("\n");
}

export function markdownTable({ header, rows, textColumns }: Table): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const rule = header.map((_, column) => (textColumns.includes(column) ? ":--" : "--:"));
  return [line(header.map(markdownText)), line(rule), ...rows.map((row) => line(row.map(markdownText)))].join(
    "\n",
  );
}

/** Text that Markdown shows as it is: no markup, no HTML, no link and no mention. */
export function markdownText(text: string): string {
  const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@\u200b" };
  return oneLine(text).replace(/[&<>@\\`*_[\]|~#$]/g, (mark) => entities[mark] ?? `\\${mark}`);
}
