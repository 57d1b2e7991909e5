import { plural } from "../../input/count.js";
import type { Sweep } from "../../studies/sweep/sweep.js";
import type { Figure } from "../page/figure.js";
import { html, htmlTable } from "../page/html.js";
import { commandBlock, pageOf } from "../page/shell.js";
import type { Panel } from "./panels.js";
import { sweepPlot } from "./plot.js";
import { wordSweep } from "./text.js";

const CAPTIONS: Record<Panel["figure"], string> = {
  shots: "Mean shots, with 95% intervals",
  attempts: "Mean attempts to place a fleet",
};

/** One page that needs nothing from outside itself, and its plots. */
export function sweepReport(
  sweep: Sweep,
  panels: readonly Panel[],
  command: string | null,
): { page: string; figures: Figure[] } {
  const { heading, caption, table, notes } = wordSweep(sweep);
  const figures = panels.flatMap((panel) => {
    const svg = sweepPlot(panel, sweep.rows);
    return svg ? [{ ...panel, svg }] : [];
  });
  const leftOut = Math.max(...panels.map((panel) => panel.leftOut));
  const body = html`<p class="faint">${heading}</p>
${command && commandBlock(command)}
<div class="side-by-side">
${figures.map(({ figure, svg }) => html`<figure><figcaption>${CAPTIONS[figure]}</figcaption>${svg}</figure>`)}
</div>
${leftOut > 0 && html`<p>The plots leave out ${plural(leftOut, "line")}. The table has them all.</p>`}
<h2>Every combination</h2>
<p class="faint">${caption}</p>
${htmlTable(table, "Every combination")}
${notes.map((note) => html`<p>${note}</p>`)}`;
  return { page: pageOf(`Sweep of ${sweep.varied.map(({ name }) => name).join(", ")}`, body), figures };
}
