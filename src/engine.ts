// The public API that needs nothing from Node: "bataille-navale/engine".
export { InputError } from "./input/errors.js";
export type { Layout } from "./naval/board.js";
export { Duel, type DuelOptions, type DuelShot, type Seat } from "./naval/duel.js";
export type { Cell, Grid } from "./naval/grid.js";
export {
  nouvellePartie,
  type Partie,
  type PartieOptions,
  PLATEAU_ESSAI,
  type Plateau,
} from "./naval/partie.js";
export type { Placer, PlacerStrategy } from "./naval/placer.js";
export type { Outcome } from "./naval/referee.js";
export { resolveRules } from "./naval/rule-options.js";
export type { RuleOptions, Rules } from "./naval/rules.js";
export type { Setup, Shooter, Strategy } from "./naval/strategy.js";
export { Game, type GameOptions } from "./play/game.js";
export { createMatch, type DuelResult, type MatchOptions } from "./play/match.js";
export type { Random } from "./random/stream.js";
export { cellToXY, LADDERS, SNAKES } from "./snakes/classic.js";
export { type SnakesFigures, solveSnakes } from "./snakes/exact.js";
export { type Roll, SnakesGame, type SnakesGameOptions } from "./snakes/game.js";
export type { SnakesRuleOptions } from "./snakes/rules.js";
