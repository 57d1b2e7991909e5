// What every view of a tournament says: the terminal, Markdown and the page.
import { formatCount, plural } from "../../input/count.js";
import { FORFEITS } from "../../naval/result.js";
import type {
  ExampleDuel,
  PairSummary,
  PlayerSummary,
  TournamentSummary,
} from "../../studies/tournament/summary.js";
import { percent } from "../chance-map.js";
import { intervalText, settingsText } from "../summary-table.js";
import type { Table } from "../table.js";

/** One player's record against another. */
export interface Meeting {
  readonly rate: number;
  /** Whether either is shown to be the better. */
  readonly decided: boolean;
}

export interface TournamentText {
  readonly heading: string;
  /** From the first place to the last. The rows and columns below are in this order. */
  readonly ranked: readonly PlayerSummary[];
  readonly standings: Table;
  readonly meetings: readonly (readonly (Meeting | undefined)[])[];
  /** The placers, and each player's mean against each. */
  readonly placers: readonly string[];
  readonly means: readonly (readonly (number | undefined)[])[];
  readonly pairs: Table;
  readonly examples: readonly { text: string; replay: string | null }[];
  readonly notes: readonly string[];
}

/** With fewer, even a one-sided pair may stay undecided. */
const ENOUGH_MATCHES = 10;

export const CAPTIONS = {
  standings: "shots is a player's mean as a shooter, and survives the mean that its fleets take.",
  meetings: "The percentage of their duels that the row won against the column.",
  means: "The mean shots that the row needs to sink the column's fleets.",
  pairs: "All these intervals hold at once, 95 times in 100.",
};

/** Each player may hide in its own way, so this leaves out the placement. */
export function contestText({
  match,
  rules,
  seed,
}: Pick<TournamentSummary, "match" | "rules" | "seed">): string {
  return `matches of ${formatCount(match)}, ${settingsText({ rules, seed, placement: null })}`;
}

export function wordTournament(summary: TournamentSummary): TournamentText {
  const { players, duels } = summary;
  const ranked = players.toSorted((a, b) => a.rank - b.rank);
  const placeOf = new Map(ranked.map(({ name }, place) => [name, place]));
  const place = (name: string): number => placeOf.get(name) as number;
  const pairs = summary.pairs
    .map((pair) => (place(pair.a) > place(pair.b) && pair.bothLost === 0 ? seenFromB(pair) : pair))
    .sort((one, other) => place(one.a) - place(other.a) || place(one.b) - place(other.b));

  const meetings = ranked.map(() => ranked.map((): Meeting | undefined => undefined));
  for (const { a, b, wins, losses, better } of pairs) {
    meetings[place(a)][place(b)] = { rate: wins / duels, decided: better !== null };
    meetings[place(b)][place(a)] = { rate: losses / duels, decided: better !== null };
  }
  const placers = [...new Set(ranked.map(({ placer }) => placer))];
  const means = ranked.map(() => placers.map((): number | undefined => undefined));
  for (const { shooter, placer, mean } of summary.matchups)
    means[place(shooter)][placers.indexOf(placer)] = mean;

  return {
    heading: `${plural(players.length, "player")}, ${plural(duels, "duel")} a pair, ${contestText(summary)}`,
    ...{ ranked, meetings, placers, means },
    standings: standingsTable(ranked),
    pairs: pairTable(pairs, duels / summary.match),
    examples: summary.examples.map((example) => ({ text: exampleText(example), replay: example.replay })),
    notes: notesOf(summary, ranked),
  };
}

/** The same pair, turned round. That holds only where each duel has a winner. */
function seenFromB({ a, b, wins, losses, winRate, low, high, ...rest }: PairSummary): PairSummary {
  const ends = low === null || high === null ? { low, high } : { low: 1 - high, high: 1 - low };
  return { ...rest, a: b, b: a, wins: losses, losses: wins, winRate: 1 - winRate, ...ends };
}

/** A share to so many decimals, except that only none shows as 0, and only all as 100. */
export function shareText(share: number, decimals: number): string {
  const step = 10 ** -(decimals + 2);
  return percent(share === 0 || share === 1 ? share : Math.min(1 - step, Math.max(step, share)), decimals);
}

function rateCells({ winRate, low, high }: Pick<PairSummary, "winRate" | "low" | "high">): string[] {
  return [`${shareText(winRate, 1)}%`, intervalText(low, high, (end) => shareText(end, 1))];
}

function standingsTable(ranked: readonly PlayerSummary[]): Table {
  const faulty = ranked.some(({ forfeits }) => forfeits > 0);
  return {
    header: [
      "#",
      "player",
      "won",
      "95% interval",
      "shots",
      "survives",
      ...(faulty ? ["forfeits"] : []),
      "hides by",
    ],
    rows: ranked.map((player) => [
      ...[String(player.rank), player.name, ...rateCells(player)],
      ...[player.shots, player.survives].map((mean) => mean?.toFixed(2) ?? "-"),
      ...(faulty ? [formatCount(player.forfeits)] : []),
      player.placer === player.name ? "its own" : player.placer,
    ]),
    textColumns: [1, faulty ? 7 : 6],
  };
}

function pairTable(pairs: readonly PairSummary[], matches: number): Table {
  const verdictOf = ({ better, bothLost, duels }: PairSummary): string => {
    if (better !== null) return `${better} is better`;
    if (bothLost === duels) return "both lost every duel";
    return matches < ENOUGH_MATCHES ? "too few matches to call" : "too close to call";
  };
  return {
    header: ["player", "against", "won", "interval", "verdict"],
    rows: pairs.map((pair) => [pair.a, pair.b, ...rateCells(pair), verdictOf(pair)]),
    textColumns: [0, 1, 4],
  };
}

function exampleText({ duel, winner, loser, shots }: ExampleDuel): string {
  return `${winner} beats ${loser} in duel ${duel}, by ${shots[0]} shots to ${shots[1]}`;
}

function notesOf(
  { duels, match, pairs, failed }: TournamentSummary,
  ranked: readonly PlayerSummary[],
): string[] {
  const matches = duels / match;
  const bothLost = pairs.reduce((sum, pair) => sum + pair.bothLost, 0);
  const notes = [
    matches >= 2 &&
      match > 1 &&
      `The intervals count each pair's ${formatCount(matches)} matches, since the duels of a match are not independent.`,
    matches < ENOUGH_MATCHES &&
      pairs.some(({ better }) => better === null) &&
      `${matches < 2 ? "A single match gives no interval" : "So few matches give wide intervals"}: ` +
        `raise -n to ${formatCount(ENOUGH_MATCHES * match)}${match > 1 ? ", or lower --match" : ""}.`,
    ...ranked.map(faultNote),
    bothLost > 0 && `Both players were at fault in ${plural(bothLost, "duel")}, and both lost.`,
    ...failed.map(({ cause }) => `failed: ${cause.split("\n")[0]}`),
  ];
  return notes.filter((note) => note !== false);
}

function faultNote({ name, forfeits, faults }: PlayerSummary): string | false {
  const byRole = Object.entries(faults).flatMap(([role, counts]) => {
    const kinds = FORFEITS.filter((kind) => counts[kind] > 0).map(
      (kind) => `${formatCount(counts[kind])} ${kind}`,
    );
    return kinds.length > 0 ? `its ${role}: ${kinds.join(", ")}` : [];
  });
  return forfeits > 0 && `${name} forfeited ${plural(forfeits, "duel")} (${byRole.join("; ")}).`;
}

/** Up to this many columns are headed by names, and more by numbers. */
const MAX_NAMED_COLUMNS = 6;

/** Its first two columns are the rows' headings, and so are those of `meansTable`. */
export function meetingsTable({ ranked, meetings }: TournamentText): Table {
  const cell = (meeting: Meeting | undefined): string =>
    meeting ? `${shareText(meeting.rate, 0)}${meeting.decided ? "*" : " "}` : "- ";
  const columns = ranked.map(({ name }, at) => `${ranked.length > MAX_NAMED_COLUMNS ? at + 1 : name} `);
  return matrix(
    ranked,
    "player",
    columns,
    meetings.map((row) => row.map(cell)),
  );
}

export function meansTable({ ranked, placers, means }: TournamentText): Table {
  return matrix(
    ranked,
    "shooter",
    placers,
    means.map((row) => row.map((mean) => mean?.toFixed(1) ?? "-")),
  );
}

function matrix(
  ranked: readonly PlayerSummary[],
  title: string,
  columns: readonly string[],
  cells: string[][],
): Table {
  return {
    header: ["", title, ...columns],
    rows: ranked.map(({ name }, at) => [String(at + 1), name, ...cells[at]]),
    textColumns: [1],
  };
}

export const DECIDED_LEGEND = "* marks a pair in which one is shown to be better.";

/** The plots of the page, in its order. */
export const FIGURE_NAMES = ["standings", "who-beats-whom", "shooters-against-placers"];
