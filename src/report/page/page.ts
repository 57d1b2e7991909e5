import type { Trace } from "../../formats/trace.js";
import { plural } from "../../input/count.js";
import { Grid } from "../../naval/grid.js";
import { makeColumn } from "../../naval/position.js";
import { resolveRules } from "../../naval/rules.js";
import type { Comparison } from "../../studies/compare/comparison.js";
import type { Sample } from "../../studies/compare/samples.js";
import { endingText } from "../replay-text.js";
import { type Telling, tell, verdictText } from "../verdict-text.js";
import { Html, html, htmlTable } from "./html.js";
import { chancePlot, differencePlot, distributionPlot, heatPlot, LINES } from "./plots.js";
import { type PageData, type PageGame, replayer } from "./replayer.js";
import { STYLESHEET } from "./stylesheet.js";

/** One page that needs nothing from outside itself. Without samples, the games came from files. */
export function reportPage(
  comparison: Comparison,
  command: string | null,
  samples: Sample[] | undefined,
): string {
  const telling = tell(comparison);
  const { ranked, pairs, heading, notes, gate } = telling;
  const title =
    ranked.length > 3 ? `${ranked.length} strategies compared` : ranked.map(({ name }) => name).join(" vs ");
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Html(STYLESHEET)}</style>
</head>
<body>
<h1>${title}</h1>
<p class="faint">${heading}</p>
${pairs.length > 0 && html`<p class="lead">${pairs[0].a} against ${pairs[0].b}: <strong>${verdictText(pairs[0], comparison.margin)}</strong>.</p>`}
${gate && html`<p class="lead">${gate}</p>`}
${notes.map((note) => html`<p>${note}</p>`)}
${command ? html`<pre aria-label="The command that reproduces this run">${command}</pre>` : html`<p>A strategy was passed as a function, so no command reproduces this run.</p>`}
<h2>Leaderboard</h2>
<p class="faint">Shots to sink the whole fleet. Fewer is better.</p>
${htmlTable(telling.leaderboard, "Leaderboard")}
<div class="side-by-side">
<figure><figcaption>Distribution of shots</figcaption>${distributionPlot(ranked)}</figure>
<figure><figcaption>Chance to have won by each shot${ranked.length > LINES.length && `, for the best ${LINES.length}`}</figcaption>${chancePlot(ranked)}</figure>
</div>
${pairs.length > 0 && differences(telling, comparison.margin)}
${samples ? howTheyPlay(samples, ranked.length) : FROM_FILES}
</body>
</html>
`.text;
}

const FROM_FILES = html`<h2>How they play</h2>
<p>Heat maps and replays are left out: this report was made from results files, which hold no shots.</p>`;

function differences({ pairs, pairTable, worstGames }: Telling, margin: number): Html {
  const lost = worstGames.map(({ title, games }) => {
    const items = games.map(
      ({ text, replay }) => html`<li>${text}${replay && html`<br><code>${replay}</code>`}</li>`,
    );
    return html`<div><h3>${title}</h3><ul>${items}</ul></div>`;
  });
  return html`<h2>Differences</h2>
<p class="faint">All the intervals hold at once, 95 times in 100. A pair has a winner, and a filled dot, when its interval
excludes 0. The grey band is the margin of ${margin} shots.</p>
${htmlTable(pairTable, "Differences")}
<figure>${differencePlot(pairs, margin)}</figure>
<div class="side-by-side">${lost}</div>`;
}

function howTheyPlay(samples: readonly Sample[], strategies: number): Html {
  const { width, height } = resolveRules({ rules: samples[0].replays.best.rules });
  const grid = new Grid(width, height);
  const data: PageData = {
    columns: grid.cells.slice(0, width).map(makeColumn),
    height,
    games: samples.flatMap(({ replays }) =>
      Object.entries(replays).map(([kind, trace]) => pageGame(grid, kind, trace)),
    ),
  };
  const script = `(${replayer})(${JSON.stringify(data).replaceAll("<", "\\u003c")});`;
  return html`<h2>Where they fire</h2>
<p class="faint">How often each cell is fired at, in the first ${plural(samples[0].games, "game")}${samples.length < strategies && `, for the best ${samples.length} strategies`}:
0% <span class="scale"></span> 100%</p>
<div class="maps">${samples.map(({ name, fired }) => html`<figure><figcaption>${name}</figcaption>${heatPlot(fired, width)}</figure>`)}</div>
<h2>Replays</h2>
<noscript><p>The replays need JavaScript.</p></noscript>
<div class="side-by-side">
<div>
<p><select id="game" aria-label="Game"></select></p>
<p><button id="restart">Restart</button> <button id="back">Back</button> <button id="next">Next shot</button></p>
<input id="shot" type="range" min="0" aria-label="Shot">
<p id="status" role="status"></p>
<p class="faint">Ships are outlined, and numbers give the order of shots.
<span id="belief">The larger a dot, the more the strategy believes in that cell before its next shot.</span></p>
</div>
<div class="scroll"><table id="board" aria-label="Board"></table></div>
</div>
<script>${new Html(script)}</script>`;
}

function pageGame(grid: Grid, kind: string, trace: Trace): PageGame {
  const cells = (positions: string[]): number[] =>
    positions.map((position) => grid.parse(position) as number);
  const digits = (weights: number[]): string => {
    const peak = Math.max(...weights);
    return weights.map((weight) => (weight > 0 ? Math.round((9 * weight) / peak) : 0)).join("");
  };
  return {
    title: `${trace.strategy}: ${kind}, game ${trace.game}, ${plural(trace.shots.length, "shot")}`,
    ships: trace.layout.map(cells),
    shots: cells(trace.shots),
    answers: trace.answers,
    heat: trace.heat?.map(digits) ?? [],
    ending: endingText(trace),
  };
}
