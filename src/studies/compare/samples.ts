import { Grid } from "../../naval/grid.js";
import { recordGames } from "../../runs/record-games.js";
import type { PlayedEvidence } from "./from-games.js";
import { playAgain, type Replayed, silenced } from "./replays.js";

/** A look at how one strategy plays, from a few of its games played again. */
export interface HowItPlays {
  readonly name: string;
  readonly games: number;
  /** For each cell, the share of those games in which it was fired at. */
  readonly fired: number[];
  readonly replays: Record<"best" | "median" | "worst", Replayed>;
}

const MAX_GAMES = 1000;
const MIN_GAMES = 30;
/** Bounds the size of a report: the cells of all its heat maps, and of one board whose beliefs are kept. */
const MAX_CELLS = 40_000;
const MAX_BELIEF_CELLS = 400;

/** Samples the strategies, best first, as many as fit. It adds about a tenth to the run at most. */
export async function sampleGames(
  { plan, run, pairing }: PlayedEvidence,
  signal?: AbortSignal,
): Promise<HowItPlays[]> {
  const grid = new Grid(plan.games.rules.width, plan.games.rules.height);
  const affordable = Math.min(MAX_GAMES, pairing.games / 10, (100 * MAX_GAMES) / grid.size);
  // Whole matches, since a learner fires elsewhere late in a match than early.
  const { match } = plan.games;
  const wanted = match * Math.ceil(Math.max(MIN_GAMES, Math.floor(affordable)) / match);
  const games = Math.min(pairing.games, wanted, MAX_GAMES);
  const { strategies } = run.summary;
  const byRank = [...strategies.keys()].sort((a, b) => strategies[a].rank - strategies[b].rank);

  const samples: HowItPlays[] = [];
  for (const strategy of byRank.slice(0, MAX_CELLS / grid.size)) {
    const entrant = run.entrants[strategy];
    const { shots, firstGames } = run.tallies[strategy];
    const fired = grid.cells.map(() => 0);
    const { traces } = await recordGames(
      silenced(plan),
      entrant,
      [{ first: plan.range.first, count: games }],
      {
        signal,
      },
    );
    for (const trace of traces)
      for (const position of new Set(trace.shots)) fired[grid.parse(position) as number]++;

    const notable = [1, Math.ceil(shots.total / 2), shots.total].map((rank) => ({
      game: firstGames[shots.ranked(rank)],
      shots: shots.ranked(rank),
    }));
    const heat = grid.size <= MAX_BELIEF_CELLS;
    const [best, median, worst] = await playAgain(plan, entrant, notable, { heat, signal });
    samples.push({
      name: entrant.label,
      games,
      fired: fired.map((times) => times / games),
      replays: { best, median, worst },
    });
  }
  return samples;
}
