/** What a strategy is doing when it is in no game. */
export const PHASE = { idle: -1, starting: -2 } as const;

/** Hears where a strategy stands, for a process that must be ended if it stalls. */
export interface Progress {
  /** The game loop writes the number of each shot at index 0. */
  readonly moves: Int32Array;
  /** The cells fired at so far in this game, when games are recorded. */
  readonly shots: Int32Array;
  enter(gameOrPhase: number): void;
}
