import type { Parameter } from "../../base/parameters.js";
import { type Answers, CLEARLY_MORE, NOWHERE, type Spot } from "../inference/answers.js";
import type { OpenWater } from "../inference/open-water.js";
import { Cover } from "./cover.js";

function factor(value: number, min: number, max: number, meaning: string) {
  return { default: value, min, max, meaning: `${meaning} (default ${value})` } satisfies Parameter;
}

const PAIR = "while a two-cell ship is unhit, multiplies a cell's score";
const LONG = "while several ships are unhit, all of over two cells, multiplies a cell's score";
const LAST = "while one ship is unhit, of over two cells, multiplies a cell's score";
const PER_SIDE = "for each neighbour that is played or off the board";
const PER_DIAGONAL = "for each shot a diagonal step away";
const PER_KNIGHT = "for each shot a knight's move away";
const PER_EDGE = "for each edge of the board that it lies on";

/** How bayes ranks cells of about the same chance. Any values play correctly; poor ones need more shots. */
export const FACTORS = {
  pairSide: factor(0.6, 0.3, 1, `${PAIR} ${PER_SIDE}`),
  pairDiagonal: factor(1.12, 0.9, 1.4, `${PAIR} ${PER_DIAGONAL}`),
  pairEdge: factor(1.2, 0.9, 1.8, `${PAIR} ${PER_EDGE}`),
  offCover: factor(
    0.88,
    0.5,
    1,
    `${PAIR} if it is not among the fewest shots that are sure to find that ship`,
  ),
  lastOffCover: factor(0.64, 0.3, 1, "replaces offCover once no other ship is unhit"),
  longSide: factor(0.84, 0.5, 1.1, `${LONG} ${PER_SIDE}`),
  longDiagonal: factor(1.1, 0.9, 1.4, `${LONG} ${PER_DIAGONAL}`),
  longKnight: factor(1.1, 0.9, 1.4, `${LONG} ${PER_KNIGHT}`),
  longEdge: factor(1.14, 0.9, 1.6, `${LONG} ${PER_EDGE}`),
  shortest: factor(
    2.2,
    1,
    5,
    "while several ships are unhit, all of over two cells, how many times the places of the shortest count",
  ),
  lastSide: factor(0.92, 0.6, 1.1, `${LAST} ${PER_SIDE}`),
  lastKnight: factor(1.02, 0.9, 1.2, `${LAST} ${PER_KNIGHT}`),
  lastEdge: factor(1.05, 0.9, 1.4, `${LAST} ${PER_EDGE}`),
  crowding: factor(
    0.18,
    0,
    0.6,
    "while hunting, how much a cell's score is lowered by the chances of its four neighbours",
  ),
  openSide: factor(
    1.6,
    1,
    2.5,
    "next to a hit, multiplies a cell's score for each open cell beside it, off the wounded ship's line",
  ),
  nearDensity: factor(
    3,
    0,
    10,
    "next to a hit, how much a cell's score is raised by its chance of holding a ship not yet hit",
  ),
};

export type Factors = Readonly<Record<keyof typeof FACTORS, number>>;

export function readFactors(params: Readonly<Record<string, string>>): Factors {
  const values = Object.entries(FACTORS).map(([name, one]) => [name, Number(params[name] ?? one.default)]);
  return Object.fromEntries(values);
}

export const DEFAULT_FACTORS = readFactors({});

/** How a hunt departs from firing at the likeliest cell. `FACTORS` says what each number means. */
export interface HuntWeights {
  /** By `Spacing` pattern. */
  readonly spacing: Float64Array;
  readonly offCover: number;
  readonly shortest: number;
  readonly crowding: number;
}

/** Gives the weights for the ships not yet hit: whether one of them has two cells, and how many they are. */
export type WeightsFor = (pair: boolean, ships: number) => HuntWeights;

export function huntWeights(fleet: readonly number[], factors: Factors): WeightsFor {
  const weights = (side: number, diagonal: number, knight: number, edge: number): HuntWeights => ({
    spacing: spacingTable({ side, diagonal, knight, edge }),
    offCover: 1,
    shortest: 1,
    crowding: factors.crowding,
  });
  // No spacing pattern helps against a one-cell ship.
  if (fleet.includes(1)) {
    const none = { ...weights(1, 1, 1, 1), crowding: 0 };
    return () => none;
  }

  // A two-cell ship is found soonest on one colour of a chessboard, longer ones a knight's move apart.
  const chessboard = weights(factors.pairSide, factors.pairDiagonal, 1, factors.pairEdge);
  const knights = weights(factors.longSide, factors.longDiagonal, factors.longKnight, factors.longEdge);
  const pairAlone = { ...chessboard, offCover: factors.lastOffCover };
  const pairAmongOthers = { ...chessboard, offCover: factors.offCover };
  const longAlone = weights(factors.lastSide, 1, factors.lastKnight, factors.lastEdge);
  const longAmongOthers = { ...knights, shortest: factors.shortest };
  return (pair, ships) => {
    if (pair) return ships > 1 ? pairAmongOthers : pairAlone;
    return ships > 1 ? longAmongOthers : longAlone;
  };
}

/** Scores the spots by their chance of a ship, times the hunt's weights. */
export class Hunt {
  private readonly cover: Cover;
  private readonly densities: Float64Array;
  private readonly bySpot: Float64Array;
  /** These three are set by `ready`. */
  private weights!: HuntWeights;
  private chances: Float64Array;
  private perNeighbour = Number.NaN;

  constructor(
    private readonly answers: Answers,
    private readonly water: OpenWater,
    private readonly spacing: Spacing,
  ) {
    this.cover = new Cover(answers, water.open);
    this.densities = new Float64Array(answers.size);
    this.bySpot = new Float64Array(answers.size);
    this.chances = this.densities;
  }

  /** Takes the water as it is weighed. The ships in it are added to the chances of the wounded, in their array. */
  ready(weights: HuntWeights, wounded?: Float64Array): void {
    const { densities } = this;
    this.weights = weights;
    if (weights.offCover < 1) this.cover.find();
    this.perNeighbour = weights.crowding / (this.water.densities(densities) || 1);
    this.chances = wounded ?? densities;
    if (wounded === undefined) return;
    for (let spot = 0; spot < wounded.length; spot++) wounded[spot] += (1 - wounded[spot]) * densities[spot];
  }

  scores(): Float64Array {
    for (const spot of this.answers.spots) this.bySpot[spot] = this.scoreAt(spot);
    return this.bySpot;
  }

  /** The same as the best of `scores`. Most spots fall short even before the factors that can only lower them. */
  best(): Spot {
    const { chances } = this;
    const { patterns } = this.spacing;
    const { spacing } = this.weights;
    const { size, stride } = this.answers;
    let best = NOWHERE;
    let toBeat = 0;
    for (let spot = stride + 1, end = size - stride - 1; spot < end; spot = (spot + 1) | 0) {
      if (chances[spot] * spacing[patterns[spot]] <= toBeat) continue;
      const score = this.scoreAt(spot);
      if (score > toBeat) {
        best = spot;
        toBeat = score * CLEARLY_MORE;
      }
    }
    return best || this.answers.best(this.scores());
  }

  private scoreAt(spot: Spot): number {
    const { densities, weights } = this;
    const { stride } = this.answers;
    const around =
      densities[spot - 1] + densities[spot + 1] + densities[spot - stride] + densities[spot + stride];
    const factor =
      weights.spacing[this.spacing.patterns[spot]] * (1 - (1 - weights.offCover) * this.cover.excluded[spot]);
    return (this.chances[spot] * factor) / (1 + this.perNeighbour * around);
  }
}

/** What a spot's score is multiplied by: for each side that is played or off the board, and so on. */
interface SpacingFactors {
  readonly side: number;
  /** For each played cell a diagonal step away. */
  readonly diagonal: number;
  /** For each played cell a knight's move away. */
  readonly knight: number;
  /** For each edge of the board that it lies on. */
  readonly edge: number;
}

/** A spot's four counts are the digits of one number. */
const SIDE = 1;
const DIAGONAL = 5 * SIDE;
const KNIGHT = 5 * DIAGONAL;
const EDGE = 9 * KNIGHT;
const PATTERNS = 5 * EDGE;

/** By the square of the distance between two cells. */
const DIGITS: Readonly<Record<number, number>> = { 1: SIDE, 2: DIAGONAL, 5: KNIGHT };

/** The product of the factors, for each pattern. */
function spacingTable({ side, diagonal, knight, edge }: SpacingFactors): Float64Array {
  const factors = new Float64Array(PATTERNS).fill(1);
  for (let pattern = 1; pattern < PATTERNS; pattern++) {
    if (pattern >= EDGE) factors[pattern] = factors[pattern - EDGE] * edge;
    else if (pattern >= KNIGHT) factors[pattern] = factors[pattern - KNIGHT] * knight;
    else if (pattern >= DIAGONAL) factors[pattern] = factors[pattern - DIAGONAL] * diagonal;
    else factors[pattern] = factors[pattern - SIDE] * side;
  }
  return factors;
}

/** How each spot lies among the shots fired. Of two equally likely, one may leave far less to search. */
export class Spacing {
  /** For each spot, an index into the table of `spacingTable`. */
  readonly patterns: Int16Array;

  private readonly blank: Int16Array;
  /** Sixteen entries a spot: those whose pattern it is part of, with the frame's first spot for any off the board. */
  private readonly near: Int16Array;
  private readonly digits: Int16Array;

  constructor({ size, spots, rules: { width, height } }: Answers) {
    const steps = [-2, -1, 0, 1, 2]
      .flatMap((down, _, all) =>
        all.map((right) => ({ down, right, digit: DIGITS[down * down + right * right] })),
      )
      .filter(({ digit }) => digit !== undefined);
    this.digits = Int16Array.from(steps, ({ digit }) => digit);
    this.near = new Int16Array(16 * size);
    this.blank = new Int16Array(size);
    spots.forEach((spot, cell) => {
      steps.forEach(({ down, right, digit }, at) => {
        const [row, column] = [Math.floor(cell / width) + down, (cell % width) + right];
        const inside = row >= 0 && row < height && column >= 0 && column < width;
        if (inside) this.near[16 * spot + at] = spots[row * width + column];
        else if (digit === SIDE) this.blank[spot] += SIDE + EDGE;
      });
    });
    this.patterns = this.blank.slice();
  }

  clear(): void {
    this.patterns.set(this.blank);
  }

  /** Counts a shot in, or with -1 out again. */
  count(spot: Spot, change: 1 | -1): void {
    const { patterns, near, digits } = this;
    for (let at = 0; at < 16; at++) patterns[near[16 * spot + at]] += change * digits[at];
  }
}
