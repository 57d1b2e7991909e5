import { parseChoice } from "../input/choice.js";
import { parseCount } from "../input/count.js";
import { InputError } from "../input/errors.js";
import { checkEngineOptions, declareOptions, ON_WARNING, type WarningOption } from "../input/options.js";
import { Board, type Layout } from "../naval/board.js";
import { checkedCell } from "../naval/checked-cell.js";
import { createDealer, type Dealer } from "../naval/dealer.js";
import { type Cell, Grid } from "../naval/grid.js";
import { PLACEMENTS, type Placement } from "../naval/placement.js";
import { type Outcome, Referee } from "../naval/referee.js";
import { RULE_OPTIONS } from "../naval/rule-options.js";
import { type RuleOptions, type Rules, resolveRules } from "../naval/rules.js";
import { BUILT_IN_PLACERS, findBuiltInPlacer } from "../placers/catalogue.js";
import { resolveSeed } from "../random/seed.js";
import { createSetup } from "../strategies/setup.js";

export interface GameOptions extends RuleOptions, WarningOption {
  /** Decides the boards, as in `simulate`: 1 by default, and `"random"` draws one. */
  seed?: string | number;
  /** `"retry"` by default. Each game is a match of its own, so no placer learns. */
  placement?: Placement | "edges" | "spread" | "human" | "adaptive";
}

/** The answer to a shot. */
export interface GameAnswer {
  readonly outcome: Outcome;
  /** An index into the fleet, where the feedback level names it. */
  readonly ship: number | undefined;
}

const OPTIONS = declareOptions<GameOptions>()({ ...RULE_OPTIONS, seed: {}, placement: {}, ...ON_WARNING });
const LAST_GAME = 2 ** 32 - 1;

/** One game under any rules, stepped by the caller. It starts with game 0 of its seed dealt. */
export class Game {
  readonly seed: string;
  readonly rules: Rules;
  readonly grid: Grid;

  private readonly referee: Referee;
  private readonly deal: Dealer;
  private dealt = 0;

  constructor(options: GameOptions = {}) {
    checkEngineOptions(options, OPTIONS, '{ seed: "1" }');
    const rules = resolveRules(options);
    const seed = options.seed ?? 1;
    if (!["string", "number", "bigint"].includes(typeof seed))
      throw new InputError('seed must be text or a number, like "monday"');
    this.seed = resolveSeed(seed);
    // The caller gets copies, so that nothing done to them can reach the referee.
    this.rules = { ...rules, fleet: [...rules.fleet] };
    this.grid = new Grid(rules.width, rules.height);
    this.referee = new Referee(new Board(rules));
    this.deal = dealerOf(this.referee.board, options.placement ?? "retry", this.seed);
    this.restart(0);
  }

  /** Deals a numbered game of the seed: by default, the next. */
  restart(number: number = this.dealt + 1): void {
    this.dealt = parseCount("the game's number", number, 0, LAST_GAME);
    this.deal(this.dealt);
    this.referee.start();
  }

  get number(): number {
    return this.dealt;
  }

  /** The shots fired so far, repeats included. */
  get shots(): number {
    return this.referee.shots;
  }

  get won(): boolean {
    return this.referee.won;
  }

  isPlayed(cell: Cell): boolean {
    return this.referee.board.isPlayed(checkedCell(this.grid, cell));
  }

  fire(cell: Cell): GameAnswer {
    const { referee } = this;
    if (referee.won) throw new InputError("the game is over: call restart() to deal another");
    const outcome = referee.fire(checkedCell(referee.board.grid, cell));
    return { outcome, ship: referee.namedShip(cell, outcome) };
  }

  /** Where the ships lie: for labels and for a shooter's `review`, not for aiming. */
  layout(): Layout {
    return this.referee.board.layout();
  }
}

function dealerOf(board: Board, placement: string, seed: string): Dealer {
  const name = parseChoice("placement", placement, [
    ...PLACEMENTS,
    ...BUILT_IN_PLACERS.map((placer) => placer.name),
  ]);
  const builtIn = findBuiltInPlacer(name);
  if (builtIn === undefined) return createDealer(board, name as Placement, seed);
  const setup = createSetup(board.rules, seed, {}, "placer");
  const placer = builtIn.strategy(setup);
  return (game) => {
    setup.random.startGame(game);
    placer.startMatch?.();
    board.load(placer.place());
    return 0;
  };
}
