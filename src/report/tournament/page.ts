import type { TournamentSummary } from "../../studies/tournament/summary.js";
import type { Figure } from "../page/figure.js";
import { type Html, html, htmlTable } from "../page/html.js";
import { commandBlock, pageOf } from "../page/shell.js";
import type { Table } from "../table.js";
import { meansPlot, meetingsPlot, standingsPlot } from "./plots.js";
import { CAPTIONS, FIGURE_NAMES, meansTable, shareText, wordTournament } from "./wording.js";

/** With more, the list of pairs is folded away. */
const MAX_OPEN_PAIRS = 15;

/** One page that needs nothing from outside itself, and its plots. */
export function tournamentReport(
  summary: TournamentSummary,
  command: string | null,
): { page: string; figures: Figure[] } {
  const text = wordTournament(summary);
  const plots = [standingsPlot(text), meetingsPlot(text), meansPlot(text)];
  const [standings, meetings, means] = plots;
  const leaders = text.ranked.filter(({ rank }) => rank === 1);
  const lead = `${leaders.map(({ name }) => name).join(" and ")} ${leaders.length > 1 ? "share first place" : "comes first"}`;
  const examples = text.examples.map(
    ({ text, replay }) => html`<li>${text}${replay && html`<br><code>${replay}</code>`}</li>`,
  );
  const body = html`<p class="faint">${text.heading}</p>
<p class="lead"><strong>${lead}</strong>, with ${shareText(leaders[0].winRate, 1)}% of duels won.</p>
${text.notes.map((note) => html`<p>${note}</p>`)}
${commandBlock(command)}
<h2>Standings</h2>
<p class="faint">${CAPTIONS.standings}</p>
${htmlTable(text.standings, "Standings")}
<figure>${standings}</figure>
<h2>Who beats whom</h2>
<p class="faint">${CAPTIONS.meetings} Bold marks a pair in which one is shown to be better.</p>
${scrolling("Who beats whom", meetings)}
${folded(`Each pair. ${CAPTIONS.pairs}`, text.pairs, summary.pairs.length <= MAX_OPEN_PAIRS)}
<h2>Shooters against placers</h2>
<p class="faint">${CAPTIONS.means} The darker a cell, the more shots.</p>
${scrolling("Shooters against placers", means)}
${folded("The same means, as a table", meansTable(text), false)}
${examples.length > 0 && html`<h2>Duels to watch</h2><ul>${examples}</ul>`}`;
  return {
    page: pageOf(`A tournament of ${summary.players.length} players`, body),
    figures: FIGURE_NAMES.map((name, at) => ({ name, svg: plots[at] })),
  };
}

function scrolling(label: string, svg: Html): Html {
  return html`<figure class="scroll" tabindex="0" aria-label="${label}">${svg}</figure>`;
}

function folded(title: string, table: Table, open: boolean): Html {
  return html`<details${open && " open"}><summary class="faint">${title}</summary>${htmlTable(table, title)}</details>`;
}
