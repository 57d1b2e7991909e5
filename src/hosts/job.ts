import { InputError } from "../input/errors.js";
import { Board } from "../naval/board.js";
import { type BoardSource, createDealer, type Dealer } from "../naval/dealer.js";
import type { placementLoop } from "../naval/placement.js";
import { Referee } from "../naval/referee.js";
import type { Rules } from "../naval/rules.js";
import type { Entrant } from "./entrant.js";

/** What decides every game of a run, and how much of each to keep. Plain JSON. */
export interface Games {
  readonly rules: Rules;
  readonly seed: string;
  readonly boards: BoardSource;
  readonly record?: "shots" | "heat";
}

/** One strategy's part in a run. */
export interface LaneJob extends Games {
  readonly entrant: Entrant;
  /** Whether the run is long enough to repay a game loop and a placer of the strategy's own. */
  readonly long: boolean;
  /** Whether each range's scores are copied away before the next is played, as from a thread. */
  readonly copied?: boolean;
}

/** A referee, and the dealer that lays each game's fleet on its board. */
export interface RefereedBoard {
  readonly referee: Referee;
  readonly deal: Dealer;
}

export function setUpBoard({ rules, boards, seed }: Games, loopFor?: typeof placementLoop): RefereedBoard {
  const board = new Board(rules);
  return { referee: new Referee(board), deal: createDealer(board, boards, seed, loopFor) };
}

const CANNOT_START = " cannot start: ";

export function cannotStart(entrant: Entrant, detail: string): InputError {
  return new InputError(entrant.label + CANNOT_START + detail);
}

/** An error keeps only its message when it leaves a thread, so that is what tells. */
export function isStartFailure(error: unknown, entrant: Entrant): error is InputError {
  return error instanceof InputError && error.message.startsWith(entrant.label + CANNOT_START);
}

/** The module that prepares a `LaneJob` on a worker thread. */
export const PLAYER_MODULE = new URL("../runs/lanes/player.js", import.meta.url).href;
