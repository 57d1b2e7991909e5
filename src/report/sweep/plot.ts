import * as Plot from "@observablehq/plot";
import type { PlayedRow, SweepRow } from "../../studies/sweep/sweep.js";
import type { Html } from "../page/html.js";
import { draw, LINES, short } from "../page/plots.js";
import type { Line, Panel } from "./panels.js";

/** Over a wider span than this, the low end would be flat on a linear scale. */
const LOG_SPAN = 20;
/** The letters that fit side by side under the plot, and the most labels that fit when slanted. */
const AXIS = { letters: 48, labels: 20 };
const LEGEND_ROW = 19;

/** A figure against a varied name. A combination that was not played leaves a gap. Without any point, there is no plot. */
export function sweepPlot({ figure, across, lines }: Panel, rows: readonly SweepRow[]): Html | undefined {
  const numeric = across.values.every((value) => typeof value === "number");
  const values = numeric ? across.values.toSorted((a, b) => Number(a) - Number(b)) : across.values;
  const played = rows.filter((row) => row.failure === null);
  const curves = lines.map((line) => {
    const own = played.filter((row) => isOn(line, row));
    return values.map((value) => {
      const row = own.find((one) => one.values[across.name] === value);
      const y = figure === "shots" ? { y: row?.mean, low: row?.low, high: row?.high } : { y: row?.attempts };
      return { x: numeric ? value : String(value), ...y };
    });
  });
  if (!curves.flat().some(({ y }) => typeof y === "number")) return undefined;

  const labels = values.map((value) => short(String(value), 22));
  const longest = Math.max(...labels.map((label) => label.length));
  const slanted = !numeric && (longest + 1) * labels.length > AXIS.letters;
  const axisHeight = slanted ? 44 + 4 * longest : 38;
  const named = lines.filter(({ label }) => label !== "");
  const marginBottom = axisHeight + 6 + LEGEND_ROW * named.length;
  const title = figure === "shots" ? "mean shots" : "mean attempts";
  const words: Plot.ScaleOptions = {
    type: "point",
    domain: values.map(String),
    ticks: values.map(String).filter((_, at) => at % Math.ceil(values.length / AXIS.labels) === 0),
    tickFormat: (value: string) => short(value, 22),
    tickRotate: slanted ? -35 : 0,
  };
  const numbers: Plot.ScaleOptions = {
    type: "linear",
    inset: 12,
    ticks: 7,
    ...(values.every(Number.isInteger) && { interval: 1, tickFormat: "d" }),
  };
  const legend = named.flatMap(({ label }, at) => {
    const place = { frameAnchor: "bottom-left", dy: axisHeight + LEGEND_ROW * (at + 0.6) } as const;
    return [
      Plot.vector([0], {
        ...place,
        ...LINES[at],
        shape: STROKE,
        length: 36,
        rotate: 90,
        anchor: "start",
        strokeWidth: 2,
        strokeLinecap: "butt",
      }),
      Plot.text([short(label, 48)], { ...place, dx: 44, lineAnchor: "middle" }),
    ];
  });
  return draw(`The ${title} against ${across.name}`, {
    height: 250 + marginBottom,
    marginTop: 26,
    marginLeft: slanted ? 70 : 52,
    marginBottom,
    x: {
      ...(numeric ? numbers : words),
      label: across.name,
      labelAnchor: "center",
      labelArrow: "none",
      labelOffset: axisHeight - 4,
    },
    y: { grid: true, ...heightScale(figure, title, played) },
    marks: [
      ...curves.flatMap((points, at) => [
        figure === "shots"
          ? Plot.ruleX(points, { x: "x", y1: "low", y2: "high", stroke: LINES[at].stroke })
          : null,
        Plot.line(points, { x: "x", y: "y", ...LINES[at], strokeWidth: 2, strokeLinecap: "butt" }),
        Plot.dot(points, { x: "x", y: "y", r: values.length > 30 ? 1.5 : 3, fill: LINES[at].stroke }),
      ]),
      ...legend,
    ],
  });
}

/** From all the rows, so that a figure's panels can be compared. */
function heightScale(figure: Panel["figure"], label: string, rows: readonly PlayedRow[]): Plot.ScaleOptions {
  const heights = rows
    .flatMap(({ mean, low, high, attempts }) => (figure === "shots" ? [mean, low, high] : [attempts]))
    .filter((height) => height !== null)
    .sort((a, b) => a - b);
  const [least, most] = [heights[0], heights[heights.length - 1]];
  if (figure === "shots" || most <= LOG_SPAN * least)
    return { label, domain: [figure === "shots" && least < most ? least : 0, most], nice: true, ticks: 6 };
  const [from, to] = [Math.floor(Math.log10(least)), Math.ceil(Math.log10(most))];
  const ticks = Array.from({ length: to - from + 1 }, (_, at) => 10 ** (from + at));
  return {
    label: `${label} (log scale)`,
    type: "log",
    domain: [10 ** from, 10 ** to],
    ticks,
    tickFormat: "~s",
  };
}

/** A plain stroke, in place of a vector's arrow. */
const STROKE: Plot.VectorShapeImplementation = {
  draw(context, length) {
    context.moveTo(0, 0);
    context.lineTo(0, -length);
  },
};

function isOn({ values, strategy }: Line, row: PlayedRow): boolean {
  const matches = Object.entries(values).every(([name, value]) => row.values[name] === value);
  return matches && (strategy === undefined || strategy === row.strategy);
}
