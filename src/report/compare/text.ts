import type { Comparison } from "../../studies/compare/comparison.js";
import { oneLine, type Paint, SGR } from "../style.js";
import { SHOTS_CAPTION } from "../summary-table.js";
import { markdownTable, markdownText, terminalTable } from "../table.js";
import type { BreakdownText } from "./breakdown-wording.js";
import { histograms } from "./terminal-histogram.js";
import { BOTH, wordComparison } from "./wording.js";

/** What `compare` prints. */
export function describeComparison(comparison: Comparison, paint: Paint, columns = 80): string {
  const { heading, ranked, leaderboard, pairs, pairTable, worstGames, breakdown, notes, gate } =
    wordComparison(comparison);
  return paragraphs([
    oneLine(heading),
    `${SHOTS_CAPTION}\n${terminalTable(leaderboard, paint)}`,
    histograms(ranked, columns),
    pairs.length > 0 && terminalTable(pairTable, paint),
    ...worstGames.map(({ title, games, replayBoth }) => {
      const width = Math.max(...games.map(({ text }) => text.length), replayBoth ? BOTH.length : 0);
      const lines = games.map(({ text, replay }) =>
        `  ${text.padEnd(width)}  ${oneLine(replay ?? "")}`.trimEnd(),
      );
      if (replayBoth) lines.push(`  ${BOTH.padEnd(width)}  ${oneLine(replayBoth)}`);
      return [paint(SGR.bold, oneLine(title)), ...lines].join("\n");
    }),
    notes.map(oneLine).join("\n"),
    breakdown && describeBreakdown(breakdown, paint),
    gate.map(({ text, worse }) => paint(worse ? SGR.red : SGR.green, oneLine(text))).join("\n"),
  ]);
}

/** What `compare --markdown` prints. */
export function comparisonMarkdown(comparison: Comparison): string {
  const { heading, leaderboard, pairs, pairTable, worstGames, breakdown, notes, gate } =
    wordComparison(comparison);
  return paragraphs([
    "### Strategies compared",
    ...gate.map(({ text }) => `**${markdownText(text)}**`),
    markdownText(heading),
    SHOTS_CAPTION,
    markdownTable(leaderboard),
    pairs.length > 0 && markdownTable(pairTable),
    ...worstGames.map(({ title, games, replayBoth }) => {
      const lines = games.map(({ text, replay }) => `- ${text}${replay ? `: ${codeSpan(replay)}` : ""}`);
      if (replayBoth) lines.push(`- ${BOTH}: ${codeSpan(replayBoth)}`);
      return [`${markdownText(title)}:`, "", ...lines].join("\n");
    }),
    ...notes.map(markdownNote),
    breakdown && breakdownMarkdown(breakdown),
  ]);
}

function describeBreakdown({ title, caption, blocks, notes }: BreakdownText, paint: Paint): string {
  return paragraphs([
    `${paint(SGR.bold, title)}\n${caption}`,
    ...blocks.flatMap(({ table, sentence }) => [terminalTable(table, paint), sentence && oneLine(sentence)]),
    notes.map(oneLine).join("\n"),
  ]);
}

function breakdownMarkdown({ title, caption, blocks, notes }: BreakdownText): string {
  return paragraphs([
    `#### ${title}`,
    caption,
    ...blocks.flatMap(({ table, sentence }) => [
      sentence && `**${markdownText(sentence)}**`,
      markdownTable(table),
    ]),
    ...notes.map(markdownNote),
  ]);
}

function markdownNote(note: string): string {
  return `Note: ${markdownText(note)}`;
}

export function paragraphs(parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Fenced with more backticks than it holds in a row. */
export function codeSpan(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return longest === 0 ? fence + oneLine(text) + fence : `${fence} ${oneLine(text)} ${fence}`;
}
