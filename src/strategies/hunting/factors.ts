import type { Parameter } from "../../input/parameters.js";

function factor(value: number, min: number, max: number, meaning: string) {
  return { default: value, min, max, meaning: `${meaning} (default ${value})` } satisfies Parameter;
}

const PAIR = "while a two-cell ship is unhit, a cell's factor";
const LONG = "while several longer ships are unhit, a cell's factor";
const LAST = "while one longer ship is unhit, a cell's factor";
const SIDE = "for each side that is played or off the board";
const DIAGONAL = "for each shot a diagonal step away";
const KNIGHT = "for each shot a knight's move away";
const EDGE = "for each edge that it lies on";

/** How bayes ranks cells of about the same chance. Any values play correctly; poor ones need more shots. */
export const FACTORS = {
  pairSide: factor(0.6, 0.3, 1, `${PAIR} ${SIDE}`),
  pairDiagonal: factor(1.12, 0.9, 1.4, `${PAIR} ${DIAGONAL}`),
  pairEdge: factor(1.2, 0.9, 1.8, `${PAIR} ${EDGE}`),
  offCover: factor(0.88, 0.5, 1, `${PAIR} if it is in no smallest set of shots sure to find that ship`),
  lastOffCover: factor(0.64, 0.3, 1, "the same, when no other ship is unhit"),
  longSide: factor(0.84, 0.5, 1.1, `${LONG} ${SIDE}`),
  longDiagonal: factor(1.1, 0.9, 1.4, `${LONG} ${DIAGONAL}`),
  longKnight: factor(1.1, 0.9, 1.4, `${LONG} ${KNIGHT}`),
  longEdge: factor(1.14, 0.9, 1.6, `${LONG} ${EDGE}`),
  shortest: factor(2.2, 1, 5, "while several longer ships are unhit, the weight of the shortest"),
  lastSide: factor(0.92, 0.6, 1.1, `${LAST} ${SIDE}`),
  lastKnight: factor(1.02, 0.9, 1.2, `${LAST} ${KNIGHT}`),
  lastEdge: factor(1.05, 0.9, 1.4, `${LAST} ${EDGE}`),
  crowding: factor(0.18, 0, 0.6, "in a hunt, what a neighbour as likely as any adds to a cell's divisor"),
  openSide: factor(1.6, 1, 2.5, "next to a hit, a cell's factor for open water on each side of the line"),
  nearDensity: factor(3, 0, 10, "next to a hit, the weight of a cell's chance of holding an unhit ship"),
};

export type Factors = Readonly<Record<keyof typeof FACTORS, number>>;

export function readFactors(params: Readonly<Record<string, string>>): Factors {
  const values = Object.entries(FACTORS).map(([name, one]) => [name, Number(params[name] ?? one.default)]);
  return Object.fromEntries(values);
}

export const DEFAULT_FACTORS = readFactors({});
