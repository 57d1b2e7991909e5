import { parseCount } from "../../base/values.js";
import type { Cell } from "../../naval/grid.js";
import type { Outcome } from "../../naval/referee.js";
import type { Rules } from "../../naval/rules.js";
import { compile } from "../../naval/rules.js";
import type { BuiltIn } from "../built-in.js";
import { Seen, type Spot, UNDERSTOOD } from "../inference/answers.js";
import { Belief } from "../inference/belief.js";
import type { Notes } from "../inference/explanations.js";
import {
  DEFAULT_FACTORS,
  FACTORS,
  type Factors,
  Hunt,
  huntWeights,
  readFactors,
  Spacing,
  type WeightsFor,
} from "./hunting.js";
import { type Opener, Openings } from "./openings.js";
import { Volleys } from "./volley.js";

/** How many explanations to keep. With no sinkings to rule some out, keeping more saves shots. */
const EXPLANATIONS = { usually: 64, withoutSinkings: 256 };

export const bayes: BuiltIn = {
  name: "bayes",
  definition:
    "Weighs every way to explain the hits and sinkings. Among the likeliest cells, fires where a miss " +
    "would leave least to search: above all, at the fewest cells that are sure to find a two-cell ship.",
  source: "Bayes's rule over layouts, with the vertex-cover idea of AdminGodZ's Broadside.",
  parameters: {
    effort: {
      min: 1,
      max: 100_000,
      step: 1,
      tune: false,
      meaning: `the most ways to explain the hits that it keeps (default ${EXPLANATIONS.usually}, or ${EXPLANATIONS.withoutSinkings} under hit feedback)`,
    },
    ...FACTORS,
  },
  revision: 1,
  supports: { ...UNDERSTOOD, salvo: "any" },
  cost: 140,
  strategy: ({ rules, params }) => {
    const effort = parseCount("the effort of bayes", params.effort ?? defaultEffort(rules), 1, 100_000);
    return new Openings(new Bayes(new Belief(rules, effort), readFactors(params)));
  },
};

export function defaultEffort(rules: Rules): number {
  return compile(rules).reveals.sinking ? EXPLANATIONS.usually : EXPLANATIONS.withoutSinkings;
}

/** A chance of 1, but for rounding. */
const CERTAIN = 1 - 1e-9;
/** So small a share of a cell's chance ranks only the cells that have no score. */
const LAST_RESORT = 1e-12;

export class Bayes implements Opener<Notes> {
  protected readonly spacing: Spacing;
  protected readonly weightsFor: WeightsFor;

  private readonly hunt: Hunt;
  private readonly volleys: Volleys;
  /** The kind of the two-cell ships, or -1. */
  private readonly pair: number;
  /** By kind, the chance of an unhit ship at a place with a prior of 1. */
  private readonly perPlace: Float64Array;
  private readonly densities: Float64Array;
  private readonly scores: Float64Array;
  /** Whether the last scores let ships overlap a wounded one, and so may favour a spot where none can lie. */
  private mayBeWasted = false;

  constructor(
    readonly belief: Belief,
    private readonly factors: Factors = DEFAULT_FACTORS,
  ) {
    const { answers } = belief;
    this.spacing = new Spacing(answers);
    this.weightsFor = huntWeights(answers.rules.fleet, factors);
    this.hunt = new Hunt(answers, belief.water, this.spacing);
    this.volleys = new Volleys(answers, belief.water, (perPlace, volley) =>
      this.scoreHuntAfter(perPlace, volley),
    );
    this.pair = answers.lengths.indexOf(2);
    this.perPlace = new Float64Array(answers.lengths.length);
    this.densities = new Float64Array(answers.size);
    this.scores = new Float64Array(answers.size);
  }

  start(): void {
    this.belief.start();
    this.spacing.clear();
  }

  aim(): Cell {
    const { belief } = this;
    const { answers } = belief;
    const isHunting = this.assess();
    const best = isHunting ? this.hunt.best() : answers.best(this.scores);
    if (!this.mayBeWasted || belief.allows(best)) return answers.cellAt(best);
    const scores = isHunting ? this.hunt.scores() : this.scores;
    belief.chances().forEach((chance, cell) => {
      const spot = answers.spots[cell];
      scores[spot] = chance && scores[spot] + LAST_RESORT * chance;
    });
    return answers.cellAt(answers.best(scores));
  }

  salvo(count: number): Cell[] {
    return this.volleys.choose(count, this.belief.outlook());
  }

  observe(cell: Cell, outcome: Outcome, ship?: number, cells?: readonly Cell[]): void {
    const spot = this.belief.answers.spots[cell];
    if (this.belief.observe(spot, outcome, ship, cells)) this.spacing.count(spot, 1);
  }

  heat(): Float64Array {
    return this.belief.chances();
  }

  notes(): Notes | undefined {
    return this.belief.explanations.notes();
  }

  skim(cell: Cell, outcome: Outcome, ship?: number, cells?: readonly Cell[]): void {
    const spot = this.belief.answers.spots[cell];
    if (this.belief.skim(spot, outcome, ship, cells)) this.spacing.count(spot, 1);
  }

  resume(notes: Notes): void {
    this.belief.explanations.resume(notes);
  }

  /** By unplayed spot, how much it wants to fire there. */
  protected score(): Float64Array {
    return this.assess() ? this.hunt.scores() : this.scores;
  }

  /** Either readies the hunt, and returns true, or fills `scores`. */
  private assess(): boolean {
    const { belief, perPlace, scores } = this;
    const { water } = belief;
    const { all, candidates, unhit } = belief.explanations;
    this.mayBeWasted = false;
    if (all.length === 0) {
      belief.roughChances(scores);
      return false;
    }
    const likeliest = candidates.length > 0 ? belief.woundedChances(scores) : 0;
    if (likeliest > CERTAIN) return false;
    this.mayBeWasted = likeliest > 0;

    const priors = water.priors();
    let ships = 0;
    for (let kind = 0; kind < unhit.length; kind++) {
      perPlace[kind] = unhit[kind] && unhit[kind] / priors[kind];
      ships += unhit[kind];
    }
    if (likeliest > 0) water.weigh(perPlace);
    const onTarget = likeliest > 0.5 || (likeliest > 0 && likeliest >= water.densities(this.densities));
    if (onTarget) this.scoreTargets(Math.round(ships));
    else this.readyHunt(Math.round(ships), likeliest > 0 ? scores : undefined);
    return !onTarget;
  }

  /** Scores the spots that would lengthen a wounded ship. */
  private scoreTargets(unhitShips: number): void {
    const { scores } = this;
    const { answers, water, explanations } = this.belief;
    const { seen } = answers;
    const sideBonus = unhitShips > 0 ? this.factors.openSide - 1 : 0;
    scores.fill(0);
    for (const { start, step, length, weight } of explanations.candidates) {
      const aside = answers.stride + 1 - step;
      const end = start + (length - 1) * step;
      for (let spot = start; spot <= end; spot += step) {
        if (seen[spot] !== Seen.Nothing) continue;
        const nextToHit =
          (spot > start && seen[spot - step] === Seen.Hit) || (spot < end && seen[spot + step] === Seen.Hit);
        if (!nextToHit) continue;
        const sides = (1 + sideBonus * water.open[spot - aside]) * (1 + sideBonus * water.open[spot + aside]);
        scores[spot] += weight * sides * (1 + this.factors.nearDensity * water.density(spot));
      }
    }
  }

  /** The hunt's scores alone, spaced out from the shots of a volley as from those already fired. */
  private scoreHuntAfter(perPlace: Float64Array, volley: readonly Spot[]): Float64Array {
    const { spacing } = this;
    const ships = this.belief.explanations.unhit.reduce((sum, ships) => sum + ships) || 0;
    this.perPlace.set(perPlace);
    for (const spot of volley) spacing.count(spot, 1);
    this.readyHunt(Math.round(ships));
    const scores = this.hunt.scores();
    for (const spot of volley) spacing.count(spot, -1);
    return scores;
  }

  private readyHunt(unhitShips: number, wounded?: Float64Array): void {
    const { perPlace } = this;
    const { unhit } = this.belief.explanations;
    const weights = this.weightsFor(this.pair >= 0 && unhit[this.pair] > 0.5, unhitShips);
    let shortest = unhit.length - 1;
    while (shortest > 0 && !(unhit[shortest] > 0.5)) shortest--;
    perPlace[shortest] *= weights.shortest;
    this.belief.water.weigh(perPlace);
    this.hunt.ready(weights, wounded);
  }
}
