import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { makeColumn } from "../../naval/position.js";
import type { Comparison, Pair } from "../../studies/compare/comparison.js";
import { oneLine } from "../style.js";
import { Html } from "./html.js";

type Strategies = Comparison["strategies"];

/** Okabe and Ito's colours, each with a dash of its own, so that no line is told by colour alone. */
export const LINES = [
  { stroke: "#0a84c9", strokeDasharray: "none" },
  { stroke: "#d55e00", strokeDasharray: "7 3" },
  { stroke: "#009e73", strokeDasharray: "2 3" },
  { stroke: "#cc79a7", strokeDasharray: "10 3 2 3" },
  { stroke: "#e69f00", strokeDasharray: "14 5" },
  { stroke: "#808080", strokeDasharray: "4 6" },
];

/** Narrow, so that the text is still legible on a phone. */
const WIDTH = 420;
export const ACCENT = LINES[0].stroke;
const { document } = parseHTML("<!doctype html><html><body></body></html>");

export function draw(label: string, options: Plot.PlotOptions): Html {
  const svg = Plot.plot({ document, width: WIDTH, style: { fontSize: "12px" }, ...options });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", label);
  return new Html(svg.outerHTML);
}

/** Names go into plots shortened. linkedom escapes text nodes. */
export function short(name: string, length: number): string {
  const letters = Array.from(oneLine(name));
  return letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : letters.join("");
}

function shotAxis(strategies: Strategies): Plot.ScaleOptions & { domain: number[] } {
  const domain = [
    Math.min(...strategies.map(({ min }) => min)) - 1,
    Math.max(...strategies.map(({ max }) => max)) + 1,
  ];
  return { domain, label: "shots", ticks: 7, tickFormat: "d" };
}

/** One histogram above another, each scaled to its own peak, with a line at its mean. */
export function distributionPlot(strategies: Strategies): Html {
  const x = shotAxis(strategies);
  const bin = Math.ceil((x.domain[1] - x.domain[0]) / 200);
  const bars = strategies.flatMap(({ histogram, min }, row) => {
    const counts = Array<number>(Math.ceil(histogram.length / bin)).fill(0);
    for (const [above, games] of histogram.entries()) counts[Math.floor(above / bin)] += games;
    const peak = Math.max(...counts);
    return counts.flatMap((count, at) =>
      count > 0 ? { row, from: min + at * bin - 0.5, share: count / peak } : [],
    );
  });
  const rows = strategies.map(({ name, mean }, row) => ({
    row,
    mean,
    label: `${short(name, 40)}, mean ${mean.toFixed(2)}`,
  }));
  return draw("The distribution of shots for each strategy", {
    height: 45 + Math.max(220, (strategies.length > 6 ? 48 : 72) * strategies.length),
    marginLeft: 12,
    marginBottom: 36,
    x,
    y: { axis: null, domain: [0, 1.5] },
    fy: { axis: null },
    marks: [
      Plot.rectY(bars, { fy: "row", x1: "from", x2: ({ from }) => from + bin, y: "share", fill: ACCENT }),
      Plot.ruleX(rows, { fy: "row", x: "mean", y1: 0, y2: 1.05, strokeWidth: 1.5 }),
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
      Plot.text(rows, { fy: "row", text: "label", frameAnchor: "top-left", dy: 2 }),
    ],
  });
}

/** The chance to have won by each shot, for as many strategies as there are line styles. A forfeit is never a win. */
export function chancePlot(strategies: Strategies): Html {
  const shown = strategies.slice(0, LINES.length);
  const x = shotAxis(shown);
  const curves = shown.map(({ histogram, min, games, forfeits }, at) => {
    let finished = 0;
    const points = histogram.flatMap((count, above) => {
      finished += count;
      return count > 0 ? [[min + above, Math.min(finished, games - forfeits) / games]] : [];
    });
    const whole = [[x.domain[0], 0], ...points, [x.domain[1], 1 - forfeits / games]];
    return Plot.line(whole, {
      ...LINES[at],
      strokeWidth: 2,
      strokeLinecap: "butt",
      curve: points.length < 25 ? "step-after" : "linear",
    });
  });
  const legend = shown.flatMap(({ name }, at) => {
    const y = -0.24 - 0.085 * at;
    const end = x.domain[0] + (x.domain[1] - x.domain[0]) / 10;
    return [
      Plot.line(
        [
          [x.domain[0], y],
          [end, y],
        ],
        { ...LINES[at], strokeWidth: 2, strokeLinecap: "butt" },
      ),
      Plot.text([[end, y]], { text: () => short(name, 44), textAnchor: "start", dx: 8 }),
    ];
  });
  return draw("The chance to have won by each shot", {
    height: 290 + 19 * shown.length,
    marginTop: 26,
    marginBottom: 44 + 19 * shown.length,
    marginLeft: 44,
    x: { ...x, labelOffset: 32 },
    y: { domain: [0, 1], label: "games won", tickFormat: "%", ticks: 5, grid: true },
    marks: [...curves, ...legend],
  });
}

/** Each pair's difference and interval, over the band of the margin. A filled dot is a decided pair. */
export function differencePlot(pairs: readonly Pair[], margin: number): Html {
  const rows = pairs.map((pair, row) => ({
    ...pair,
    row,
    label: `${short(pair.a, 27)} − ${short(pair.b, 27)}`,
  }));
  const known = rows.filter(({ low }) => low !== null);
  return draw("The difference in mean shots for each pair, with its interval", {
    height: 56 + 44 * pairs.length,
    marginLeft: 16,
    marginBottom: 36,
    x: { label: "difference in mean shots", nice: true, ticks: 6, grid: true },
    y: { axis: null, domain: [pairs.length - 0.6, -0.7] },
    marks: [
      Plot.rect([0], { x1: -margin, x2: margin, fill: "currentColor", fillOpacity: 0.12 }),
      Plot.ruleX([0], { strokeOpacity: 0.6 }),
      Plot.ruleY(known, { y: "row", x1: "low", x2: "high", stroke: ACCENT, strokeWidth: 3 }),
      Plot.dot(rows, {
        y: "row",
        x: "difference",
        r: 4,
        stroke: ACCENT,
        fill: ({ better }) => (better ? ACCENT : "var(--paper)"),
      }),
      Plot.text(rows, { y: "row", text: "label", frameAnchor: "left", dy: -15 }),
    ],
  });
}

/** The share of games in which each cell is fired at. Viridis gets lighter as it rises, so it reads without colour. */
export function heatPlot(fired: readonly number[], width: number): Html {
  const height = fired.length / width;
  const cells = fired.map((share, cell) => ({ share, column: cell % width, row: Math.floor(cell / width) }));
  const side = 290 / Math.max(width, height);
  const ticks = (count: number): number[] =>
    [...Array(count).keys()].filter((at) => at % Math.ceil(18 / side) === 0);
  const percent = { x: "column", y: "row", text: ({ share }: { share: number }) => (100 * share).toFixed(0) };
  return draw("How often each cell is fired at", {
    width: 34 + side * width,
    height: 26 + side * height,
    margin: 2,
    marginTop: 24,
    marginLeft: 32,
    padding: 0,
    round: false,
    x: { axis: "top", label: null, tickSize: 0, ticks: ticks(width), tickFormat: makeColumn },
    y: { label: null, tickSize: 0, ticks: ticks(height), tickFormat: (row: number) => `${row + 1}` },
    color: { type: "linear", scheme: "viridis", domain: [0, 1] },
    marks: [
      Plot.cell(cells, { x: "column", y: "row", fill: "share", inset: side > 10 ? 0.5 : 0 }),
      side >= 22
        ? Plot.text(
            cells.filter(({ share }) => share < 0.5),
            { ...percent, fill: "#fff" },
          )
        : null,
      side >= 22
        ? Plot.text(
            cells.filter(({ share }) => share >= 0.5),
            { ...percent, fill: "#000" },
          )
        : null,
    ],
  });
}
