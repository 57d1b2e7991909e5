import { readFileSync } from "node:fs";

/** The exports of `assembly/index.ts`. Those in capitals are addresses in `memory`, except `BATCH`. */
export interface Instance {
  readonly memory: WebAssembly.Memory;
  /** The most games that one call lays or plays. */
  readonly BATCH: WebAssembly.Global;
  readonly LENGTHS: WebAssembly.Global;
  readonly BOARD_KEY: WebAssembly.Global;
  readonly SHOOTER_KEY: WebAssembly.Global;
  readonly ATTEMPTS: WebAssembly.Global;
  readonly SHOTS: WebAssembly.Global;
  setGrid(width: number, height: number): void;
  setFleet(ships: number, touching: number, uniform: boolean): void;
  setDrawLimits(drawsPerShip: number, drawsPerFleet: number): void;
  setPool(spacing: number): void;
  layFleets(first: number, games: number): 0 | 1;
  sinkFleets(first: number, games: number, targets: boolean): number;
}

let loaded: { instance: Instance | undefined } | undefined;

/**
 * This thread's instance, or `undefined` where it cannot run. All kernels share it, since each
 * WebAssembly memory reserves gigabytes of address space.
 */
export function sharedInstance(): Instance | undefined {
  loaded ??= { instance: instantiate() };
  return loaded.instance;
}

function instantiate(): Instance | undefined {
  if (typeof WebAssembly === "undefined") return undefined;
  const code = readFileSync(new URL("../../kernel.wasm", import.meta.url));
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(code)).exports as unknown as Instance;
  } catch (error) {
    // The processor has no SIMD, or a limit such as `ulimit -v` refuses that address space.
    if (error instanceof WebAssembly.CompileError || error instanceof RangeError) return undefined;
    throw error;
  }
}
