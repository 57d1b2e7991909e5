import { plural } from "../../input/count.js";
import { formatSeconds } from "../../input/duration.js";
import type { TournamentSummary } from "../../studies/tournament/summary.js";
import { codeSpan, paragraphs } from "../compare/text.js";
import { oneLine, type Paint, SGR } from "../style.js";
import { markdownTable, markdownText, type Table, terminalTable } from "../table.js";
import { widthOf } from "../width.js";
import { CAPTIONS, DECIDED_LEGEND, meansTable, meetingsTable, wordTournament } from "./wording.js";

/** With more, the table of who beats whom stands for the list of pairs. */
const MAX_LISTED_PAIRS = 10;

/** What `tournament` prints. */
export function describeTournament(summary: TournamentSummary, paint: Paint, columns = 120): string {
  const text = wordTournament(summary);
  const section = (title: string, caption: string, table: Table): string => {
    const blocks = cutToWidth(table, table === text.standings || table === text.pairs ? Infinity : columns);
    return `${paint(SGR.bold, title)}\n${caption}\n${paragraphs(blocks.map((block) => terminalTable(block, paint)))}`;
  };
  const examples = text.examples.flatMap(({ text, replay }) => [text, ...(replay ? [`  ${replay}`] : [])]);
  const duels = plural(summary.duels * summary.pairs.length, "duel");
  return paragraphs([
    oneLine(text.heading),
    section("Standings", CAPTIONS.standings, text.standings),
    section("Who beats whom", `${CAPTIONS.meetings}\n${DECIDED_LEGEND}`, meetingsTable(text)),
    summary.pairs.length <= MAX_LISTED_PAIRS && section("Pairs", CAPTIONS.pairs, text.pairs),
    section("Shooters against placers", CAPTIONS.means, meansTable(text)),
    examples.length > 0 && [paint(SGR.bold, "Duels to watch"), ...examples.map(oneLine)].join("\n"),
    [...text.notes.map(oneLine), paint(SGR.dim, `${duels} in ${formatSeconds(summary.seconds)}`)].join("\n"),
  ]);
}

/** What `tournament --markdown` prints. */
export function tournamentMarkdown(summary: TournamentSummary): string {
  const text = wordTournament(summary);
  const section = (title: string, caption: string, table: Table): string =>
    paragraphs([`#### ${title}`, markdownText(caption), markdownTable(table)]);
  const examples = text.examples.map(
    ({ text, replay }) => `- ${markdownText(text)}${replay ? `: ${codeSpan(replay)}` : ""}`,
  );
  return paragraphs([
    "### Tournament",
    markdownText(text.heading),
    section("Standings", CAPTIONS.standings, text.standings),
    section("Who beats whom", `${CAPTIONS.meetings} ${DECIDED_LEGEND}`, meetingsTable(text)),
    summary.pairs.length <= MAX_LISTED_PAIRS && section("Pairs", CAPTIONS.pairs, text.pairs),
    section("Shooters against placers", CAPTIONS.means, meansTable(text)),
    examples.length > 0 && paragraphs(["#### Duels to watch", examples.join("\n")]),
    ...text.notes.map((note) => `Note: ${markdownText(note)}`),
  ]);
}

/** Cuts a wide table into ones that fit, each with the first two columns. */
function cutToWidth(table: Table, columns: number): Table[] {
  const { header, rows } = table;
  const widths = header.map((_, at) => 2 + Math.max(...[header, ...rows].map((row) => widthOf(row[at]))));
  const blocks: number[][] = [];
  for (let at = 2, room = 0; at < header.length; room -= widths[at++]) {
    if (widths[at] > room) {
      blocks.push([0, 1]);
      room = columns + 2 - widths[0] - widths[1];
    }
    blocks[blocks.length - 1].push(at);
  }
  return blocks.map((kept) => {
    const [titles, ...body] = [header, ...rows].map((row) => kept.map((at) => row[at]));
    return { ...table, header: titles, rows: body };
  });
}
