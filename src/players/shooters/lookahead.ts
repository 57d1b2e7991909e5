import { parseCount } from "../../base/values.js";
import type { Layout } from "../../naval/board.js";
import { Board } from "../../naval/board.js";
import type { Cell } from "../../naval/grid.js";
import type { Outcome } from "../../naval/referee.js";
import { Referee } from "../../naval/referee.js";
import type { Rules } from "../../naval/rules.js";
import type { BuiltIn } from "../built-in.js";
import type { Ship, Spot } from "../inference/answers.js";
import { type Answers, everyLayout, spotsOf, UNDERSTOOD } from "../inference/answers.js";
import { Belief } from "../inference/belief.js";
import { ONE_LAYOUT } from "../inference/explanations.js";
import { Bayes, defaultEffort } from "./bayes.js";
import { Openings } from "./openings.js";
import { Playout } from "./playout.js";
import { Layouts } from "./remaining.js";
import { isTiny, Solver, TINY } from "./solver.js";

const LAYOUTS = 3000;

export const lookahead: BuiltIn = {
  name: "lookahead",
  definition:
    "Plays like bayes until few layouts remain. Then it plays each of its best few shots out in every " +
    "one of them, and fires the shot that leads to the fewest misses. It ends its games with the solver of optimal.",
  source: "Rollouts over the remaining layouts, after the endgame search of AdminGodZ's Broadside.",
  parameters: {
    effort: {
      default: LAYOUTS,
      min: 0,
      max: 1_000_000,
      step: 1,
      tune: false,
      meaning: `it looks ahead when no more than this many layouts remain (default ${LAYOUTS}; 0 plays like bayes)`,
    },
  },
  revision: 1,
  supports: { ...UNDERSTOOD, salvo: "any" },
  cost: 3500,
  strategy: ({ rules, params }) =>
    new Openings(
      new Lookahead(rules, parseCount("the effort of lookahead", params.effort ?? LAYOUTS, 0, 1_000_000)),
    ),
};

/** It can list layouts only while it holds every explanation, so it keeps more of them than bayes. */
const EXPLANATIONS = 256;
/** It plays out as many shots as its effort pays for, within these bounds. */
const FEWEST_SHOTS = 4;
const MOST_SHOTS = 16;
/** A shot that scores less than this share of the best is not worth playing out. */
const WORTH_TRYING = 0.5;
/** On a board of more cells a game is longer to play out, so the effort buys fewer layouts. */
const USUAL_CELLS = 100;

/** The solver takes over at this share of the layouts that it may list, and has so many steps for a shot. */
const ENDGAME = { share: 1 / 250, steps: 20_000 };
/** Under tiny rules it is quick enough to be exact, and to take over far sooner. */
const TINY_SHARE = 1 / 10;
/** On a smaller board, where it costs less, `BayesCheck` serves games of so many times the layouts that it may list. */
const CHECKED_IF_SMALL = 3;
/** Under salvo, it plays to end the game among so few layouts, if that share would end. A longer shot wastes a turn. */
const FINISH = { layouts: 40, share: 0.4 };
/** A crowded board may have so many times fewer layouts than if its ships could overlap. */
const CROWDING = 30;

class Lookahead extends Bayes {
  private readonly layouts: Layouts;
  private readonly playout: Playout;
  private readonly solver: Solver;
  private readonly budget: number;
  private readonly mostSolved: number;
  private readonly check: BayesCheck | undefined;
  private readonly shots: Cell[] = [];

  constructor(rules: Rules, effort: number) {
    super(new Belief(rules, effort > 0 ? EXPLANATIONS : defaultEffort(rules)));
    const { belief } = this;
    this.budget = Math.floor(effort * Math.min(1, USUAL_CELLS / (rules.width * rules.height)));
    this.mostSolved = isTiny(rules) ? Math.min(TINY.layouts, effort * TINY_SHARE) : effort * ENDGAME.share;
    this.layouts = new Layouts(belief, this.budget);
    this.playout = new Playout(belief, this.layouts, this.spacing, this.weightsFor);
    this.solver = new Solver(belief.answers, isTiny(rules) ? undefined : ENDGAME.steps);

    belief.start();
    const mayBeFew = belief.explanations.totalWeight / ONE_LAYOUT <= CROWDING * this.budget;
    const mostChecked = this.budget * (rules.width * rules.height < USUAL_CELLS ? CHECKED_IF_SMALL : 1);
    const all = mayBeFew ? everyLayout(belief.answers, mostChecked) : [];
    this.check =
      all.length > 0 && all.length <= mostChecked ? new BayesCheck(belief.answers, all) : undefined;
  }

  override start(): void {
    super.start();
    this.shots.length = 0;
  }

  override aim(): Cell {
    const { layouts } = this;
    const { answers } = this.belief;
    if (!layouts.list()) return super.aim();
    const solved = layouts.count <= this.mostSolved && this.solver.bestShot(layouts.ships());
    if (solved) return answers.cellAt(solved);
    const shot = answers.cellAt(this.bestPlayedOut());
    return this.check?.better(this.shots, shot) ?? shot;
  }

  /** Where this turn may well end the game, it fires the volley that does so in the most layouts. */
  override salvo(count: number): Cell[] {
    const { layouts } = this;
    const { answers } = this.belief;
    const usual = super.salvo(count);
    if (answers.unhitCells > count || !layouts.list() || layouts.count > FINISH.layouts) return usual;
    const endings = layouts
      .ships()
      .map((ships) =>
        ships.flatMap(spotsOf).flatMap((spot) => (layouts.counts[spot] > 0 ? answers.cellAt(spot) : [])),
      );
    return bestFinish(endings, usual);
  }

  override observe(cell: Cell, outcome: Outcome, ship?: number, cells?: readonly Cell[]): void {
    super.observe(cell, outcome, ship, cells);
    if (this.check) this.shots.push(cell);
  }

  override skim(cell: Cell, outcome: Outcome, ship?: number, cells?: readonly Cell[]): void {
    super.skim(cell, outcome, ship, cells);
    if (this.check) this.shots.push(cell);
  }

  override heat(): Float64Array {
    const { layouts } = this;
    if (!layouts.list()) return super.heat();
    return this.belief.answers.byCell(Float64Array.from(layouts.counts, (count) => count / layouts.count));
  }

  private bestPlayedOut(): Spot {
    const { layouts, playout } = this;
    const { counts } = layouts;
    // A sure hit costs nothing, and may tell something.
    const sure = counts.indexOf(layouts.count);
    if (sure >= 0) return sure;

    const scores = this.score();
    const mayHit: Spot[] = [];
    for (let spot = 0; spot < counts.length; spot++) if (counts[spot] > 0) mayHit.push(spot);
    const highest = mayHit.reduce((most, spot) => Math.max(most, scores[spot]), 0);
    const affordable = Math.max(FEWEST_SHOTS, Math.min(MOST_SHOTS, this.budget / layouts.count));
    const shots = mayHit
      .filter((spot) => scores[spot] >= WORTH_TRYING * highest)
      .sort((a, b) => scores[b] - scores[a])
      .slice(0, affordable);
    if (shots.length === 1) return shots[0];
    const misses = playout.misses(shots);
    return shots[misses.indexOf(Math.min(...misses))];
  }
}

/** The usual volley, unless another holds more of the endings. Each ending is tried, with the nearest others that fit. */
function bestFinish(endings: readonly Cell[][], usual: Cell[]): Cell[] {
  const lacking = (volley: readonly Cell[], ending: readonly Cell[]): Cell[] =>
    ending.filter((cell) => !volley.includes(cell));
  const grown = (volley: Cell[]): Cell[] => {
    const [fewest] = endings
      .map((ending) => lacking(volley, ending))
      .filter(({ length }) => length > 0 && volley.length + length <= usual.length)
      .sort((a, b) => a.length - b.length);
    return fewest
      ? grown([...volley, ...fewest])
      : [...volley, ...lacking(volley, usual)].slice(0, usual.length);
  };
  const volleys = [usual, ...endings.map(grown)];
  const wins = volleys.map(
    (volley) => endings.filter((ending) => lacking(volley, ending).length === 0).length,
  );
  const most = Math.max(...wins);
  return most >= FINISH.share * endings.length ? volleys[wins.indexOf(most)] : usual;
}

/**
 * A playout is only a sketch of bayes, and a game of few layouts has too few choices for its errors to cancel out.
 * There, a shot must do as well as that of bayes when bayes itself plays on: so the whole game is no worse.
 */
class BayesCheck {
  private readonly referee: Referee;
  private readonly bayes: Openings;

  constructor(
    private readonly answers: Answers,
    private readonly layouts: readonly Ship[][],
  ) {
    const rules = { ...answers.rules, fleet: layouts[0].map(({ length }) => length) };
    this.referee = new Referee(new Board(rules));
    this.bayes = new Openings(new Bayes(new Belief(rules, defaultEffort(rules))));
  }

  /** The better of a shot and that of bayes, after the shots so far. */
  better(shots: readonly Cell[], shot: Cell): Cell {
    const { answers, referee, bayes } = this;
    const layouts = this.layouts
      .filter((ships) => answers.agreeWith(ships))
      .map((ships) => ships.map((ship) => spotsOf(ship).map((spot) => answers.cellAt(spot))));
    if (layouts.length === 0) return shot;
    this.begin(layouts[0], shots);
    const usual = bayes.aim();
    if (usual === shot) return shot;
    const shotsAfter = (first: Cell): number =>
      layouts.reduce((total, layout) => {
        for (this.begin(layout, [...shots, first]); !referee.won; ) this.fire(bayes.aim());
        return total + referee.shots;
      }, 0);
    return shotsAfter(shot) <= shotsAfter(usual) ? shot : usual;
  }

  private begin(layout: Layout, shots: readonly Cell[]): void {
    this.referee.board.load(layout);
    this.referee.start();
    this.bayes.start();
    for (const cell of shots) this.fire(cell);
  }

  private fire(cell: Cell): void {
    const { referee } = this;
    const outcome = referee.fire(cell);
    this.bayes.observe(cell, outcome, referee.namedShip(cell, outcome), referee.shownCells(cell, outcome));
  }
}
