import { InputError } from "../../input/errors.js";
import { type Rules, rulesName } from "../../naval/rules.js";
import { Paths } from "./paths.js";
import { Sweep, type Work } from "./sweep.js";

export interface LayoutCount {
  /** With ships of equal length told apart, and not. */
  readonly layouts: bigint;
  readonly distinctLayouts: bigint;
  /** Row by row, the share of layouts in which each cell holds a ship. */
  readonly occupancy: number[][];
}

const MAX_GRAPH_BYTES = 300e6;
/** The graph's bound, with room for Node itself and for garbage. */
const MAX_MEGABYTES = 500;
/** Bounds the time: a move is followed once for each row, in each pass over the board. */
const MAX_STEPS = 400e6;
const MODULUS_BITS = 52;

/** Counts every legal layout exactly. Whether rules are too big for that never depends on the machine. */
export function* countLayouts(rules: Rules): Work<LayoutCount> {
  // The states grow steeply with the width and hardly with the height.
  const turned = rules.width > rules.height;
  const upright = turned ? { ...rules, width: rules.height, height: rules.width } : rules;
  const passes = 2 + Math.floor(mostBits(rules) / MODULUS_BITS);
  const sweep = new Sweep(upright);
  const bounds = { bytes: MAX_GRAPH_BYTES, moves: MAX_STEPS / (passes * upright.height) };
  if (!(yield* sweep.explore(bounds))) {
    throw new InputError(
      `the rules ${rulesName(rules)} are too big to count exactly in seconds and ${MAX_MEGABYTES} MB: ` +
        "use a smaller --size or --fleet, or draw boards with --sample N",
    );
  }

  const paths = new Paths(sweep);
  const { total, covering } = yield* paths.coverage();
  const distinctLayouts = Number.isSafeInteger(total) ? BigInt(total) : yield* exactTotal(paths, total);
  const chances = covering.map((row) => row.map((layouts) => (total === 0 ? 0 : layouts / total)));
  return {
    layouts: distinctLayouts * swapsOf(rules.fleet),
    distinctLayouts,
    occupancy: turned ? chances[0].map((_, row) => chances.map((column) => column[row])) : chances,
  };
}

/** The ways to swap equal ships among themselves. */
function swapsOf(fleet: readonly number[]): bigint {
  const equalSoFar = (ship: number): number =>
    fleet.slice(0, ship + 1).filter((l) => l === fleet[ship]).length;
  return fleet.reduce((swaps, _, ship) => swaps * BigInt(equalSoFar(ship)), 1n);
}

/** No more binary digits than this are in the count of distinct layouts. */
function mostBits({ width, height, fleet }: Rules): number {
  return (BigInt(2 * width * height) ** BigInt(fleet.length) / swapsOf(fleet)).toString(2).length;
}

/** A total too big for a double, put together from its remainders by the Chinese remainder theorem. */
function* exactTotal(paths: Paths, roughly: number): Work<bigint> {
  let [total, product] = [0n, 1n];
  for (let modulus = 1n << BigInt(MODULUS_BITS); product < 2 * roughly; modulus--) {
    const inverse = inverseOf(product, modulus);
    if (inverse === undefined) continue;
    const missing = BigInt(yield* paths.total(Number(modulus))) - (total % modulus) + modulus;
    total += product * ((missing * inverse) % modulus);
    product *= modulus;
  }
  return total;
}

/** By Euclid's algorithm. There is none if the two numbers share a factor. */
function inverseOf(value: bigint, modulus: bigint): bigint | undefined {
  let [rest, nextRest, factor, nextFactor] = [modulus, value % modulus, 0n, 1n];
  while (nextRest !== 0n) {
    const times = rest / nextRest;
    [rest, nextRest] = [nextRest, rest - times * nextRest];
    [factor, nextFactor] = [nextFactor, factor - times * nextFactor];
  }
  return rest === 1n ? (factor + modulus) % modulus : undefined;
}
