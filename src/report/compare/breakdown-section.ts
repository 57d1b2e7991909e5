import * as Plot from "@observablehq/plot";
import type { Breakdown } from "../../studies/compare/explain/breakdown.js";
import { type Html, html, htmlTable } from "../page/html.js";
import { draw, LINES, short } from "../page/plots.js";
import type { BreakdownText } from "./breakdown-wording.js";

/** The report's section for `--explain`. */
export function breakdownSection({ title, caption, blocks, notes }: BreakdownText, plot: Html): Html {
  const tables = blocks.map(
    ({ name, table, sentence }) =>
      html`<h3>${name}</h3>${sentence && html`<p>${sentence}</p>`}${htmlTable(table, `${title}: ${name}`)}`,
  );
  return html`<h2>${title}</h2>
<p class="faint">${caption} Each interval is a 95% one of its own.</p>
${notes.map((note) => html`<p>${note}</p>`)}
<figure><figcaption>Misses in a game that is won</figcaption>${plot}</figure>
${tables}`;
}

const PHASES = ["hunting", "finishing"] as const;

/** Two bars for each strategy. Each is named, so that none is told by colour alone. */
export function missesPlot(strategies: Breakdown["strategies"]): Html {
  const bars = strategies.flatMap((strategy, row) =>
    PHASES.map((phase, at) => ({ row, phase, misses: strategy[phase], colour: LINES[at].stroke })),
  );
  const won = bars.filter(({ misses }) => misses !== null);
  const names = strategies.map(({ name, hunting }, row) => ({
    row,
    label: `${short(name, 40)}${hunting === null ? ", which won none" : ""}`,
  }));
  const place = { fy: "row", y: "phase", x: "misses" };
  return draw("Each strategy's mean misses while hunting and while finishing", {
    height: 44 + 70 * strategies.length,
    marginTop: 4,
    marginLeft: 12,
    marginRight: 104,
    marginBottom: 36,
    x: { label: "misses", domain: [0, Math.max(1, ...won.map(({ misses }) => misses as number))], ticks: 6 },
    y: { axis: null, domain: ["name", ...PHASES] },
    fy: { axis: null },
    marks: [
      Plot.barX(won, { ...place, fill: "colour" }),
      Plot.text(won, {
        ...place,
        text: ({ phase, misses }) => `${misses.toFixed(1)} ${phase}`,
        textAnchor: "start",
        dx: 5,
      }),
      Plot.text(names, { fy: "row", y: () => "name", text: "label", frameAnchor: "left", fontWeight: 600 }),
    ],
  });
}
