import { plural } from "../../input/count.js";
import { Grid } from "../../naval/grid.js";
import { makeColumn } from "../../naval/position.js";
import { resolveRules } from "../../naval/rules.js";
import type { Comparison } from "../../studies/compare/comparison.js";
import type { Replayed } from "../../studies/compare/replays.js";
import type { HowItPlays } from "../../studies/compare/samples.js";
import type { Figure } from "../page/figure.js";
import { Html, html, htmlTable } from "../page/html.js";
import { chancePlot, differencePlot, distributionPlot, heatPlot, LINES } from "../page/plots.js";
import { commandBlock, pageOf } from "../page/shell.js";
import { endingText } from "../replay-text.js";
import { SHOTS_CAPTION } from "../summary-table.js";
import { breakdownSection, missesPlot } from "./breakdown-section.js";
import { BREAKDOWN_FIGURE, type COMPARISON_FIGURES } from "./figure-names.js";
import { type PageData, type PageGame, replayer } from "./replayer.js";
import { BOTH, type ComparisonText, verdictText, wordComparison } from "./wording.js";

/** Notes a plot as one of the report's figures, and gives it back for the page. */
type Keep<Name = (typeof COMPARISON_FIGURES)[number]> = (name: Name, svg: Html) => Html;

/**
 * One page that needs nothing from outside itself, and its plots. Without samples, the games came from files.
 * `heatMaps` has a figure's name for each strategy.
 */
export function comparisonReport(
  comparison: Comparison,
  command: string | null,
  samples: HowItPlays[] | undefined,
  heatMaps: ReadonlyMap<string, string>,
): { page: string; figures: Figure[] } {
  const figures: Figure[] = [];
  const keepAs: Keep<string> = (name, svg) => {
    figures.push({ name, svg });
    return svg;
  };
  const keep: Keep = keepAs;
  const keepHeatMap: Keep<string> = (strategy, svg) => keepAs(heatMaps.get(strategy) as string, svg);
  const text = wordComparison(comparison);
  const { ranked, pairs, heading, notes, gate } = text;
  const title =
    ranked.length > 3 ? `${ranked.length} strategies compared` : ranked.map(({ name }) => name).join(" vs ");
  const explained = comparison.explain?.strategies;
  const misses =
    explained && missesPlot(ranked.flatMap(({ name }) => explained.filter((one) => one.name === name)));
  const body = html`<p class="faint">${heading}</p>
${pairs.length > 0 && html`<p class="lead">${pairs[0].a} against ${pairs[0].b}: <strong>${verdictText(pairs[0], comparison.margin)}</strong>.</p>`}
${gate.map(({ text }) => html`<p class="lead">${text}</p>`)}
${notes.map((note) => html`<p>${note}</p>`)}
${commandBlock(command)}
<h2>Leaderboard</h2>
<p class="faint">${SHOTS_CAPTION}</p>
${htmlTable(text.leaderboard, "Leaderboard")}
<div class="side-by-side">
<figure><figcaption>Distribution of shots</figcaption>${keep("distribution", distributionPlot(ranked))}</figure>
<figure><figcaption>Chance to have won by each shot${ranked.length > LINES.length && `, for the best ${LINES.length}`}</figcaption>${keep("chance", chancePlot(ranked))}</figure>
</div>
${pairs.length > 0 && differences(text, comparison.margin, keep)}
${text.breakdown && misses && breakdownSection(text.breakdown, keepAs(BREAKDOWN_FIGURE, misses))}
${samples ? howTheyPlay(samples, ranked.length, keepHeatMap) : FROM_FILES}`;
  return { page: pageOf(title, body), figures };
}

const FROM_FILES = html`<h2>How they play</h2>
<p>Heat maps and replays are left out: this report was made from results files, which hold no shots.</p>`;

function differences({ pairs, pairTable, worstGames }: ComparisonText, margin: number, keep: Keep): Html {
  const lost = worstGames.map(({ title, games, replayBoth }) => {
    const items = games.map(
      ({ text, replay }) => html`<li>${text}${replay && html`<br><code>${replay}</code>`}</li>`,
    );
    return html`<div><h3>${title}</h3><ul>${items}${replayBoth && html`<li>${BOTH}<br><code>${replayBoth}</code></li>`}</ul></div>`;
  });
  return html`<h2>Differences</h2>
<p class="faint">All the intervals hold at once, 95 times in 100. A pair has a winner, and a filled dot, when its interval
excludes 0. The grey band is the margin of ${margin} shots.</p>
${htmlTable(pairTable, "Differences")}
<figure>${keep("differences", differencePlot(pairs, margin))}</figure>
<div class="side-by-side">${lost}</div>`;
}

function howTheyPlay(samples: readonly HowItPlays[], strategies: number, keep: Keep<string>): Html {
  const { width, height } = resolveRules({ rules: samples[0].replays.best.trace.rules });
  const grid = new Grid(width, height);
  const data: PageData = {
    columns: grid.cells.slice(0, width).map(makeColumn),
    height,
    games: samples.flatMap(({ replays }) =>
      Object.entries(replays).map(([kind, replayed]) => pageGame(grid, kind, replayed)),
    ),
  };
  const script = `(${replayer})(${JSON.stringify(data).replaceAll("<", "\\u003c")});`;
  return html`<h2>Where they fire</h2>
<p class="faint">How often each cell is fired at, in the first ${plural(samples[0].games, "game")}${samples.length < strategies && `, for the best ${samples.length} strategies`}:
0% <span class="scale"></span> 100%</p>
<div class="maps">${samples.map(({ name, fired }) => html`<figure><figcaption>${name}</figcaption>${keep(name, heatPlot(fired, width))}</figure>`)}</div>
<h2>Replays</h2>
<noscript><p>The replays need JavaScript.</p></noscript>
<div class="side-by-side">
<div>
<p><select id="game" aria-label="Game"></select></p>
<p><button id="restart">Restart</button> <button id="back">Back</button> <button id="next">Next shot</button></p>
<input id="shot" type="range" min="0" aria-label="Shot">
<p id="status" role="status"></p>
<p class="faint">Ships are outlined, and numbers give the order of shots.
<span id="belief">The larger a dot, the more the strategy believes in that cell before its next shot.
Those beliefs are its own, not the exact odds that <code>bataille odds</code> gives.</span></p>
</div>
<div class="scroll"><table id="board" aria-label="Board"></table></div>
</div>
<script>${new Html(script)}</script>`;
}

function pageGame(grid: Grid, kind: string, { trace, shotsInRun, reproduced }: Replayed): PageGame {
  const doubt = reproduced
    ? ""
    : ` This replay does not reproduce the run's game, which counted ${shotsInRun} shots.`;
  const cells = (positions: string[]): number[] =>
    positions.map((position) => grid.parse(position) as number);
  const digits = (weights: number[]): string => {
    const peak = Math.max(...weights);
    return weights.map((weight) => (weight > 0 ? Math.round((9 * weight) / peak) : 0)).join("");
  };
  return {
    title: `${trace.strategy}: ${kind}, game ${trace.game}, ${plural(trace.shots.length, "shot")}${reproduced ? "" : " (not reproduced)"}`,
    ships: trace.layout.map(cells),
    shots: cells(trace.shots),
    answers: trace.answers,
    heat: trace.heat?.map(digits) ?? [],
    ending: endingText(trace) + doubt,
  };
}
