import { join } from "node:path";
import { checkOutputs, makeFolder, writeOutput } from "../formats/output/output.js";
import type { Figure } from "../report/page/figure.js";

export interface ReportOptions {
  /** Writes a self-contained HTML report to this file. */
  report?: string;
  /** Writes each of the report's plots to this folder, as an SVG file. */
  figures?: string;
}

export function wantsReport({ report, figures }: ReportOptions): boolean {
  return report !== undefined || figures !== undefined;
}

/** Before any game is played: makes the folder of `figures`, and refuses to replace the figures of these names. */
export function checkFigures(
  { figures, force }: ReportOptions & { force?: boolean },
  names: readonly string[],
): void {
  if (figures === undefined) return;
  makeFolder("--figures", figures);
  for (const name of names) checkOutputs({ "--figures": join(figures, `${name}.svg`) }, () => force);
}

/** Writes any command's page and figures, as far as they were asked for. */
export async function writeReportFiles(
  { report, figures: folder }: ReportOptions,
  { page, figures }: { page: string; figures: readonly Figure[] },
): Promise<void> {
  if (report !== undefined) await writeOutput(report, page);
  if (folder === undefined) return;
  const { svgFile } = await import("../report/page/figure.js");
  for (const figure of figures) await writeOutput(join(folder, `${figure.name}.svg`), svgFile(figure));
}
