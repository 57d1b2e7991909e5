// The public API: "bataille-navale".
export type { StrategySummary } from "./analysis/tally.js";
export { type CheckOptions, type CheckReport, check } from "./api/check.js";
export { type CompareOptions, compare } from "./api/compare.js";
export { type LayoutsOptions, layouts } from "./api/layouts.js";
export { type OddsOptions, odds } from "./api/odds.js";
export { type ReplayOptions, replay } from "./api/replay.js";
export { type SimulateOptions, simulate } from "./api/simulate.js";
export { type SnakesOptions, snakes } from "./api/snakes.js";
export type { BenchCase } from "./benchmark/case.js";
export * from "./engine.js";
export type { Trace } from "./formats/trace.js";
export type { StrategySpec } from "./hosts/entrant.js";
export type { RunSummary } from "./runs/run.js";
export type { Comparison, Pair } from "./studies/compare/comparison.js";
export type { LayoutsSummary } from "./studies/layouts/summary.js";
export type { OddsSummary } from "./studies/odds/summary.js";
export type { SnakesSummary } from "./studies/snakes/summary.js";
