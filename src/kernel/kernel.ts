import { DRAWS_PER_SHIP, drawLimit, type Placement, tooDense } from "../naval/placement.js";
import type { Rules, Touching } from "../naval/rules.js";
import { keyOf } from "../random/seed.js";
import { type Instance, sharedInstance } from "./instance.js";

/** What decides the boards of a run. */
interface KernelBoards {
  readonly rules: Rules;
  readonly seed: string;
  readonly placement: Placement;
}

interface KernelJob extends KernelBoards {
  readonly strategy: string;
}

/** Plays the games from `first` on, as many as `shots` holds, into both columns. Returns the total of the shots. */
type Kernel = (first: number, shots: Uint16Array, attempts: Int32Array) => number;

export const KERNEL_STRATEGIES: readonly string[] = ["random", "hunt-target", "parity"];

/** A bitboard has 128 bits, and one of them marks the places that leave the board. */
const MAX_CELLS = 127;
const TOUCHING: readonly Touching[] = ["allowed", "corners", "none"];

/** The rules and the placement whose tables the shared instance holds, as text. */
let tablesHeld = "";

/** Whether the kernel plays this built-in strategy under these rules, on this Node. */
export function kernelServes(strategy: string, { width, height }: Rules): boolean {
  return (
    KERNEL_STRATEGIES.includes(strategy) && width * height <= MAX_CELLS && sharedInstance() !== undefined
  );
}

/** The same games as the referee's, shot for shot, for a job that `kernelServes`. */
export function createKernel({ strategy, ...boards }: KernelJob): Kernel {
  if (!KERNEL_STRATEGIES.includes(strategy)) throw new Error(`the kernel cannot play ${strategy}`);
  const instance = instanceFor(boards.rules);
  const batch: number = instance.BATCH.value;
  const batchShots = new Uint16Array(instance.memory.buffer, instance.SHOTS.value, batch);
  const deal = createKernelDealer(boards);
  const key = keyOf(boards.seed, "shooter");
  const spacing = strategy === "parity" ? Math.min(...boards.rules.fleet) : 1;
  const targets = strategy !== "random";
  return (first, shots, attempts) => {
    useTables(instance, boards);
    instance.setPool(spacing);
    new Int32Array(instance.memory.buffer, instance.SHOOTER_KEY.value).set(key);
    let total = 0;
    deal(first, attempts.subarray(0, shots.length), (done, games) => {
      total += instance.sinkFleets(first + done, games, targets);
      shots.set(games === batch ? batchShots : batchShots.subarray(0, games), done);
    });
    return total;
  };
}

/**
 * Lays the fleets of the games from `first` on, as many as `attempts` holds, and calls `onLaid` while
 * each batch is in the instance. Each is a call of its own, since V8 optimises code only between calls.
 */
export function createKernelDealer(
  boards: KernelBoards,
): (first: number, attempts: Int32Array, onLaid?: (done: number, games: number) => void) => void {
  const instance = instanceFor(boards.rules);
  const batch: number = instance.BATCH.value;
  const batchAttempts = new Int32Array(instance.memory.buffer, instance.ATTEMPTS.value, batch);
  const key = keyOf(boards.seed, "board");
  return (first, attempts, onLaid) => {
    useTables(instance, boards);
    new Int32Array(instance.memory.buffer, instance.BOARD_KEY.value).set(key);
    for (let done = 0; done < attempts.length; done += batch) {
      const games = Math.min(batch, attempts.length - done);
      if (!instance.layFleets(first + done, games)) throw tooDense(boards.rules, boards.placement);
      attempts.set(games === batch ? batchAttempts : batchAttempts.subarray(0, games), done);
      onLaid?.(done, games);
    }
  };
}

function instanceFor({ width, height }: Rules): Instance {
  const instance = sharedInstance();
  if (instance && width * height <= MAX_CELLS) return instance;
  throw new Error(`the kernel cannot play on a ${width}x${height} board here`);
}

/** Builds the tables of places, unless the instance already has them. */
function useTables(instance: Instance, { rules, placement }: KernelBoards): void {
  const wanted = JSON.stringify([rules, placement]);
  if (tablesHeld === wanted) return;
  new Uint8Array(instance.memory.buffer, instance.LENGTHS.value).set(rules.fleet);
  instance.setGrid(rules.width, rules.height);
  instance.setFleet(rules.fleet.length, TOUCHING.indexOf(rules.touching), placement === "uniform");
  instance.setDrawLimits(placement === "uniform" ? 1 : DRAWS_PER_SHIP, drawLimit(rules));
  tablesHeld = wanted;
}
