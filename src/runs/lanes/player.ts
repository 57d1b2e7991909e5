import { types } from "node:util";
import { freshCopy } from "../../batch/fresh-copy.js";
import { PHASE, type Player, PULSE } from "../../batch/player.js";
import type { Range } from "../../batch/range.js";
import { cannotStart, type LaneJob, type RefereedBoard, setUpBoard } from "../../hosts/job.js";
import { loadStrategy } from "../../hosts/load-strategy.js";
import {
  emptyScores,
  type Failure,
  firstScores,
  forfeit,
  type Scores,
  shotLimitFailure,
} from "../../hosts/scores.js";
import { describeThrown, show } from "../../hosts/user-error.js";
import * as sharedLoop from "../../naval/game-loop.js";
import * as sharedPlacement from "../../naval/placement.js";
import type { Shooter, Strategy } from "../../naval/strategy.js";
import { createSetup } from "../../strategies/setup.js";
import { Recorder } from "./recorder.js";

const PLACEMENT_URL = new URL("../../naval/placement.js", import.meta.url);
const LOOP_URL = new URL("../../naval/game-loop.js", import.meta.url);

/** Readies a built-in, a module or a function to play ranges of games in this thread. */
export async function prepare(job: LaneJob, pulse?: Int32Array): Promise<Player<Scores>> {
  const { gameLoop } = job.long ? await freshCopy<typeof sharedLoop>(LOOP_URL) : sharedLoop;
  const { placementLoop } = job.long
    ? await freshCopy<typeof sharedPlacement>(PLACEMENT_URL)
    : sharedPlacement;
  const table = setUpBoard(job, placementLoop);
  try {
    const player = new StrategyPlayer(job, table, await loadStrategy(job.entrant.source), gameLoop, pulse);
    return (range) => player.play(range);
  } catch (error) {
    throw cannotStart(job.entrant, describeThrown(error));
  }
}

class StrategyPlayer {
  private readonly recorder: Recorder | undefined;
  /** Absent after a failure: the next game starts the strategy afresh. */
  private playGame: ((game: number) => void) | undefined;
  private spare = emptyScores(0);

  constructor(
    private readonly job: LaneJob,
    private readonly table: RefereedBoard,
    private readonly strategy: Strategy,
    private readonly gameLoop: typeof sharedLoop.gameLoop,
    private readonly pulse: Int32Array | undefined,
  ) {
    this.recorder = job.record && new Recorder(job, pulse);
    this.playGame = this.startStrategy();
    this.enter(PHASE.idle);
  }

  play({ first, count }: Range): Scores {
    const { referee, deal } = this.table;
    const scores = this.job.copied ? this.reusedScores(count) : emptyScores(count);
    const { shots, attempts } = scores;
    const began = performance.now();
    let moves = 0;
    for (let at = 0; at < count; at++) {
      attempts[at] = deal(first + at);
      const failure = this.tryGame(first + at);
      shots[at] = referee.shots;
      moves += referee.shots;
      if (failure) forfeit(scores, at, this.job.rules, failure);
      if (this.recorder) scores.records.push(this.recorder.take());
    }
    return { ...scores, moves, seconds: (performance.now() - began) / 1000 };
  }

  /** A thread that makes no other garbage is slow to collect its columns, which would pile up in a long run. */
  private reusedScores(count: number): Scores {
    if (count > this.spare.shots.length || 4 * count < this.spare.shots.length)
      this.spare = emptyScores(2 * count);
    this.spare.results.fill(0);
    return firstScores(this.spare, 0, count);
  }

  private tryGame(game: number): Failure | undefined {
    let failure: Failure;
    try {
      this.playGame ??= this.startStrategy();
      this.enter(game);
      this.playGame(game);
      if (this.table.referee.won) return undefined;
      failure = shotLimitFailure(game, this.job.rules);
    } catch (thrown) {
      failure = this.failureOf(game, thrown);
    } finally {
      this.enter(PHASE.idle);
    }
    this.playGame = undefined;
    return failure;
  }

  private startStrategy(): (game: number) => void {
    this.enter(PHASE.starting);
    const { rules, seed, entrant } = this.job;
    const setup = createSetup(rules, seed, entrant.params);
    const { random } = setup;
    const shooter = checkShooter(this.strategy(setup));
    return this.gameLoop(this.table.referee, this.recorder?.around(shooter) ?? shooter, random, this.pulse);
  }

  private failureOf(game: number, thrown: unknown): Failure {
    if (!(thrown instanceof Object && "illegalAim" in thrown)) {
      return { game, result: "crash", detail: describeThrown(thrown) };
    }
    const last = this.table.referee.board.grid.size - 1;
    const fix = typeof thrown.illegalAim === "string" ? ": grid.parse turns a position into a cell" : "";
    const detail = `aim() returned ${show(thrown.illegalAim)}, not a cell number from 0 to ${last}${fix}`;
    return { game, result: "illegal", detail };
  }

  private enter(gameOrPhase: number): void {
    if (this.pulse === undefined) return;
    this.pulse[PULSE.move] = 0;
    this.pulse[PULSE.game] = gameOrPhase;
  }
}

function checkShooter(shooter: Shooter): Shooter {
  if (shooter instanceof Promise) {
    shooter.catch(() => {}); // Unheard, its rejection would end the process.
    throw new Error("it returned a promise: remove async, and await what it needs at the top of its module");
  }
  if (typeof shooter?.start !== "function" || typeof shooter.aim !== "function")
    throw new Error(`it returned ${show(shooter)}: return an object with the functions start() and aim()`);
  // Nothing waits for them, so what follows an await would run after the games were over.
  const late = (["start", "aim", "observe", "heat"] as const).find((name) =>
    types.isAsyncFunction(shooter[name]),
  );
  if (late)
    throw new Error(`its ${late}() is async, and a game never waits: remove async, or write a bot for exec:`);
  return shooter;
}
