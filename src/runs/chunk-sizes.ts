import type { Range } from "../batch/range.js";
import type { Executor } from "../batch/runner.js";
import { CHUNK_SECONDS } from "../batch/workers.js";
import { needsProcess } from "../hosts/kinds.js";
import type { Matchup } from "../hosts/matchup.js";
import { joinScores, type NavalChunk, type Scores } from "../hosts/scores.js";
import type { Plan } from "./plan.js";

export type ChunkSizes = Omit<Executor<NavalChunk>, "play" | "match">;

const MAX_CHUNK_ROWS = 131_072;
/** Bounds the shots that a chunk holds when games are recorded. */
const MAX_RECORDED_CELLS = 100_000;
/** In a crowded run each chunk restarts processes, which only a long chunk repays. */
const CROWDED = { secondsEach: 2, rows: 12_000_000, measuringSeconds: 0.02 };
/** A bot that plays many games at once needs a chunk that holds many, however slow one game alone is. */
const BATCHED = { seconds: 0.25, matchesAlone: 4 };

/** Whether there are more modules and bots than may be alive at once. */
export function isCrowded({ entrants, games, maxBots }: Plan): boolean {
  return [...entrants, games.placer ?? []].flat().filter(needsProcess).length > maxBots;
}

/** The most games in a chunk of so many shooters. */
export function chunkGamesFor({ games }: Plan, shooters: number, rows = MAX_CHUNK_ROWS): number {
  const cells = games.rules.width * games.rules.height;
  const recordedRows = (games.record === "heat" ? MAX_RECORDED_CELLS / cells : MAX_RECORDED_CELLS) / cells;
  const fitting = games.record ? recordedRows : games.placer ? (10 * MAX_RECORDED_CELLS) / cells : rows;
  return games.match * Math.ceil(fitting / shooters / games.match);
}

export function chunkSizes(
  plan: Plan,
  started: readonly { matchup: Matchup; opening: Scores }[],
): ChunkSizes {
  const shooters = started.length;
  const secondsPerGame = ({ seconds, shots }: Scores): number => seconds / Math.max(1, shots.length);
  if (isCrowded(plan)) {
    const chunkSeconds = CROWDED.secondsEach * shooters;
    const seconds = started.reduce((sum, { opening }) => sum + secondsPerGame(opening), 0);
    const firstChunkGames = seconds > 0 ? Math.ceil(chunkSeconds / seconds) : 1;
    // The shooters of one chunk are enough to keep the workers busy.
    return {
      slots: 1,
      chunkSeconds,
      chunkGames: chunkGamesFor(plan, shooters, CROWDED.rows),
      firstChunkGames,
    };
  }
  const forBatches = started.map(({ matchup, opening }) =>
    matchup.traits.shooter?.batches
      ? Math.max(BATCHED.seconds, BATCHED.matchesAlone * plan.games.match * secondsPerGame(opening))
      : 0,
  );
  const chunkSeconds = Math.max(Math.min(1, CHUNK_SECONDS * shooters), ...forBatches);
  return { slots: plan.workers, chunkSeconds, chunkGames: chunkGamesFor(plan, shooters), firstChunkGames: 1 };
}

/** Plays on from an opening for a moment, while the process is alive, to learn how large a first chunk may be. */
export async function measureSpeed(
  matchup: Matchup,
  opening: Scores,
  { first, count }: Range,
): Promise<Scores> {
  const { match, record } = matchup.shooter.job;
  let played = opening;
  while (
    match === 1 &&
    !record &&
    played.seconds < CROWDED.measuringSeconds &&
    played.shots.length < first + count
  ) {
    const games = played.shots.length;
    played = joinScores([
      played,
      await matchup.play({ first: games, count: Math.min(3 * games, first + count - games) }),
    ]);
  }
  return played;
}
