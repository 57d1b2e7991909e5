import { types } from "node:util";
import { newColumn } from "../base/memory.js";
import type { Range } from "../base/range.js";
import { createKernel, kernelServes } from "../kernel/kernel.js";
import { Board, checkLayout, IllegalLayout, type Layout } from "../naval/board.js";
import type { Placer, SeededSetup, Shooter } from "../naval/contracts.js";
import * as sharedLoop from "../naval/game-loop.js";
import type { Cell } from "../naval/grid.js";
import type { Placement } from "../naval/placement.js";
import * as sharedPlacement from "../naval/placement.js";
import { isPlacement } from "../naval/placement.js";
import { createSetup } from "../players/catalogue.js";
import { builtInOf, isFunction, ROLES } from "./entrant.js";
import type { Description } from "./host.js";
import {
  answerCall,
  type Call,
  describeThrown,
  Fault,
  type Games,
  type Host,
  type Job,
  layFleet,
  type RefereedBoard,
  type Request,
  StartFault,
  setUpBoard,
  show,
  startsMatch,
} from "./host.js";
import { type LoadedStrategy, loadStrategy } from "./load.js";
import {
  addHeat,
  emptyScores,
  type Failure,
  forfeit,
  type GameRecord,
  type Scores,
  shotLimitFailure,
} from "./scores.js";
import type { Handler } from "./threads.js";

/** Runs a built-in, a module or a function in this thread. Worker threads and modules' processes use it too. */
export function inlineHost(job: Job, progress?: Progress, board?: RefereedBoard): Host {
  let building: Promise<KernelShooter | RefereedShooter | RefereedPlacer> | undefined;
  const build = async (): NonNullable<typeof building> => {
    if (usesKernel(job)) return new KernelShooter(job);
    try {
      return await (job.role === "shooter" ? RefereedShooter : RefereedPlacer).build(job, progress, board);
    } catch (error) {
      throw new StartFault(job.entrant.label, describeThrown(error));
    }
  };
  const built = <Built>(): Promise<Built> => {
    building ??= build();
    return building as Promise<Built>;
  };
  return {
    start: async () => ({ learns: (await built<RefereedShooter>()).learns }),
    shoot: async (request: Request) => {
      const scores = (await built<RefereedShooter>()).shoot(request);
      // Behind a pipe there is no board to measure.
      return board ? scores : adjusted(job, request.first, scores);
    },
    place: async (request: Request) => (await built<RefereedPlacer>()).place(request),
    review: async (shots) => (await built<RefereedPlacer>()).review(shots),
  };
}

/** Whether the kernel plays this job, and not the referee. */
export function usesKernel({ kernel, record, boards, entrant, role, rules }: Job): boolean {
  const name = role === "shooter" && builtInOf(entrant, role)?.name;
  return kernel && !record && isPlacement(boards) && !!name && kernelServes(name, rules);
}

/** Takes the luck out of a job's games, if it asks for that and nobody has yet. A forfeit keeps its luck as far as it went. */
export async function adjusted(job: Job, first: number, scores: Scores): Promise<Scores> {
  if (!job.luck || scores.adjusted) return scores;
  return (await import("./luck.js")).withoutLuck(job, first, scores);
}

/** What a built-in or a function offers. A function is taken for what it was given as. */
export async function describeInline(job: Job): Promise<Description> {
  const { entrant, role } = job;
  const traits = await inlineHost({ ...job, long: false })
    .start()
    .catch(() => undefined);
  if (entrant.source.kind === "function")
    return { ...traits, roles: [role], parameters: entrant.source.parameters };
  return {
    ...traits,
    roles: ROLES.filter((one) => builtInOf(entrant, one)),
    parameters: builtInOf(entrant, role)?.parameters ?? {},
  };
}

/** How a worker thread takes a job. */
export async function prepare(job: Job): Promise<Handler<Call, Promise<unknown>>> {
  const host = inlineHost(job);
  return (call) => answerCall(host, call);
}

/** What a strategy is doing when it is in no game. */
export const PHASE = { idle: -1, starting: -2 } as const;

/** Hears where a strategy stands, for a process that must be ended if it stalls. */
export interface Progress {
  /** The game loop writes the number of each shot at index 0. */
  readonly moves: Int32Array;
  /** When games are recorded: how many cells have been fired at in this game, and then those cells. */
  readonly shots: Int32Array;
  /** Whether `Math.random` has been called since the last `enter`. */
  drew: boolean;
  enter(gameOrPhase: number): void;
}

/** Plays a textbook strategy on the kernel. */
export class KernelShooter {
  readonly learns = false;
  private readonly play: ReturnType<typeof createKernel>;

  constructor({ entrant, rules, seed, boards }: Job) {
    const strategy = builtInOf(entrant, "shooter")?.name as string;
    this.play = createKernel({ strategy, rules, seed, placement: boards as Placement });
  }

  shoot({ first, count }: Range): Scores {
    const scores = emptyScores(count);
    const began = performance.now();
    const moves = this.play(first, scores.shots, scores.attempts);
    const seconds = (performance.now() - began) / 1000;
    return { ...scores, moves, seconds, kernel: true };
  }
}

/** A shooter as it was last built, with the game loop that plays it. */
interface Running {
  readonly shooter: Shooter;
  readonly random: SeededSetup["random"];
  readonly playGame: (game: number) => void;
  /** Whether building it drew a random number, on which any of its games may depend. */
  readonly drew: boolean;
}

/** Plays a shooter through the referee. One that throws or breaks a rule forfeits that game, and is built again. */
export class RefereedShooter {
  readonly learns: boolean;

  private readonly recorder: Recorder | undefined;
  /** Absent after a forfeit. */
  private running: Running | undefined;
  /** On every layout, a mean is exact unless the shooter draws. A function may use `Math.random` unseen. */
  private readonly watchesDraws: boolean;
  private drew = false;

  private constructor(
    private readonly job: Job,
    private readonly board: RefereedBoard,
    private readonly strategy: LoadedStrategy,
    private readonly gameLoop: typeof sharedLoop.gameLoop,
    private readonly progress: Progress | undefined,
  ) {
    this.watchesDraws = job.boards === "all" && !isFunction(job.entrant);
    this.recorder = job.record && new Recorder(job, progress);
    this.running = this.restart();
    this.learns = typeof this.running.shooter.review === "function";
  }

  static async build(job: Job, progress?: Progress, board?: RefereedBoard): Promise<RefereedShooter> {
    const own = async <Module>(shared: Module, path: string): Promise<Module> =>
      job.long ? freshCopy(new URL(path, import.meta.url), shared) : shared;
    const { gameLoop } = await own(sharedLoop, "../naval/game-loop.js");
    const { placementLoop } = await own(sharedPlacement, "../naval/placement.js");
    return new RefereedShooter(
      job,
      board ?? setUpBoard(job, placementLoop),
      await loadStrategy(job),
      gameLoop,
      progress,
    );
  }

  shoot(request: Request): Scores {
    const { first, count } = request;
    const { referee } = this.board;
    const scores = emptyScores(count);
    const { shots, attempts } = scores;
    const undrawn = this.watchesDraws ? newColumn(Uint8Array, count) : undefined;
    const began = performance.now();
    let moves = 0;
    for (let at = 0; at < count; at++) {
      attempts[at] = layFleet(this.board, request, first + at);
      const failure = this.tryGame(request, first + at);
      shots[at] = referee.shots;
      moves += referee.shots;
      if (undrawn && !failure && !this.drew) undrawn[at] = 1;
      if (failure) forfeit(scores, at, this.job.rules, failure);
      if (this.recorder) scores.records.push(this.recorder.take());
    }
    return { ...scores, undrawn, moves, seconds: (performance.now() - began) / 1000 };
  }

  private tryGame(request: Request, game: number): Failure | undefined {
    const { referee } = this.board;
    let failure: Failure;
    try {
      const rebuilt = this.running === undefined;
      this.running ??= this.restart();
      const { shooter, random, playGame } = this.running;
      let { drew } = this.running;
      this.progress?.enter(game);
      if (
        typeof shooter.startMatch === "function" &&
        (rebuilt || startsMatch(request, game, this.job.match))
      ) {
        // No game has this number, so what it draws here is unrelated to what it draws in the game.
        random.startGame(~game);
        shooter.startMatch();
        drew ||= this.watchesDraws && random.hasDrawn(~game);
      }
      playGame(game);
      if (this.watchesDraws) this.drew = drew || random.hasDrawn(game) || this.progress?.drew === true;
      if (referee.won) {
        if (this.learns) shooter.review?.(referee.board.layout());
        return undefined;
      }
      failure = shotLimitFailure(game, this.job.rules);
    } catch (thrown) {
      failure = this.failureOf(game, thrown);
    } finally {
      this.progress?.enter(PHASE.idle);
    }
    this.running = undefined;
    return failure;
  }

  private restart(): Running {
    this.progress?.enter(PHASE.starting);
    const setup = setupFor(this.job, this.strategy);
    const { random } = setup;
    const optional = ["observe", "salvo", "heat", "startMatch", "review"] as const;
    const shooter = checkMembers<Shooter>(this.strategy.build(setup), ["start", "aim"], optional);
    if (this.job.rules.salvo && typeof shooter.salvo !== "function")
      throw new Error(
        "it cannot play --salvo: give it a function salvo(count) that returns that many different cells",
      );
    const recorded = this.recorder?.around(shooter) ?? shooter;
    return {
      shooter,
      random,
      drew: random.hasDrawn(0) || this.progress?.drew === true,
      playGame: this.gameLoop(this.board.referee, recorded, random, this.progress?.moves),
    };
  }

  private failureOf(game: number, thrown: unknown): Failure {
    if (!(thrown instanceof Object && "illegalAim" in thrown)) {
      return { game, result: "crash", detail: describeThrown(thrown) };
    }
    if ("fault" in thrown)
      return {
        game,
        result: "illegal",
        detail: `salvo() returned ${show(thrown.illegalAim)}: ${thrown.fault}`,
      };
    const last = this.board.referee.board.grid.size - 1;
    const fix = typeof thrown.illegalAim === "string" ? ": grid.parse turns a position into a cell" : "";
    const detail = `aim() returned ${show(thrown.illegalAim)}, not a cell number from 0 to ${last}${fix}`;
    return { game, result: "illegal", detail };
  }
}

/** Notes what a shooter does, from outside, so that the game loop pays nothing when nobody asks. */
class Recorder {
  private current: { shots: number[]; heat?: number[][] } = { shots: [] };
  private volley: Cell[] = [];

  constructor(
    private readonly games: Games,
    private readonly progress: Progress | undefined,
  ) {}

  /** The record of the game just played. */
  take(): GameRecord {
    const record = this.current;
    this.current = { shots: [] };
    return record;
  }

  around(shooter: Shooter): Shooter {
    return {
      start: () => shooter.start(),
      aim: () => {
        this.noteHeat(shooter, 1);
        return shooter.aim();
      },
      salvo: (count) => {
        this.noteHeat(shooter, count);
        const cells = shooter.salvo?.(count) as Cell[];
        this.volley = Array.from(cells ?? []);
        return cells;
      },
      observe: (cell, outcome, ship, cells) => {
        // The first answer shows that the referee took the whole volley.
        if (!this.games.rules.salvo) this.noteShot(cell);
        else for (const fired of this.volley.splice(0)) this.noteShot(fired);
        shooter.observe?.(cell, outcome, ship, cells);
      },
    };
  }

  private noteShot(cell: Cell): void {
    const { shots } = this.current;
    if (this.progress) {
      this.progress.shots[1 + shots.length] = cell;
      this.progress.shots[0] = 1 + shots.length;
    }
    shots.push(cell);
  }

  private noteHeat(shooter: Shooter, shots: number): void {
    if (this.games.record !== "heat" || !shooter.heat) return;
    const weights = shooter.heat();
    this.current.heat ??= [];
    addHeat(this.current.heat, weights, this.games.rules.width * this.games.rules.height, shots);
  }
}

/** A placer as it was last built. */
interface RunningPlacer {
  readonly placer: Placer;
  readonly random: SeededSetup["random"];
}

/** Asks a placer for fleets, and checks each. If it breaks, the call throws a `Fault` and it is built again. */
class RefereedPlacer {
  readonly learns: boolean;

  private readonly board: Board;
  /** Absent after a fault. */
  private running: RunningPlacer | undefined;
  private lastGame = 0;

  private constructor(
    private readonly job: Job,
    private readonly strategy: LoadedStrategy,
    private readonly progress: Progress | undefined,
  ) {
    this.board = new Board(job.rules);
    this.running = this.restart();
    this.learns = typeof this.running.placer.review === "function";
  }

  static async build(job: Job, progress?: Progress): Promise<RefereedPlacer> {
    return new RefereedPlacer(job, await loadStrategy(job), progress);
  }

  place(request: Request): Layout[] {
    return Array.from({ length: request.count }, (_, at) => {
      const game = request.first + at;
      this.lastGame = game;
      return this.inLastGame(({ placer, random }) => {
        random.startGame(game);
        if (startsMatch(request, game, this.job.match)) placer.startMatch?.();
        return checkLayout(this.board, placer.place());
      });
    });
  }

  review(shots: readonly Cell[]): void {
    this.inLastGame(({ placer }) => placer.review?.([...shots]));
  }

  private inLastGame<Value>(work: (running: RunningPlacer) => Value): Value {
    try {
      this.running ??= this.restart();
      this.progress?.enter(this.lastGame);
      return work(this.running);
    } catch (thrown) {
      this.running = undefined;
      throw thrown instanceof IllegalLayout
        ? new Fault("illegal", thrown.message)
        : new Fault("crash", describeThrown(thrown));
    } finally {
      this.progress?.enter(PHASE.idle);
    }
  }

  private restart(): RunningPlacer {
    this.progress?.enter(PHASE.starting);
    const setup = setupFor(this.job, this.strategy);
    // Read first, since the strategy could change its setup.
    const { random } = setup;
    const placer = checkMembers<Placer>(this.strategy.build(setup), ["place"], ["startMatch", "review"]);
    return { placer, random };
  }
}

function setupFor({ rules, seed, role, keys }: Job, { params }: LoadedStrategy): SeededSetup {
  const setup = createSetup(rules, seed, params, role);
  if (keys) setup.random.useKey(keys.own);
  return setup;
}

/** Refuses what a user's function returned, unless it has the `required` functions and none is async. */
function checkMembers<Built>(
  built: unknown,
  required: readonly (keyof Built & string)[],
  optional: readonly (keyof Built & string)[],
): Built {
  if (built instanceof Promise) {
    built.catch(() => {}); // Unheard, its rejection would end the process.
    throw new Error("it returned a promise: remove async, and await what it needs at the top of its module");
  }
  const members = built as Built;
  if (required.some((name) => typeof members?.[name] !== "function")) {
    const wanted = `function${required.length > 1 ? "s" : ""} ${required.map((name) => `${name}()`).join(" and ")}`;
    throw new Error(`it returned ${show(built)}: return an object with the ${wanted}`);
  }
  // Nothing waits for them, so what follows an await would run after the games were over.
  const late = [...required, ...optional].find((name) => types.isAsyncFunction(members[name]));
  if (late)
    throw new Error(`its ${late}() is async, and a game never waits: remove async, or write a bot for exec:`);
  return members;
}

/** Node never unloads a module, so a long-lived program gets only so many copies. */
const MAX_COPIES = 500;

let copies = 0;

/**
 * Imports a module anew. When a function has a single closure, V8 compiles the objects that it closes
 * over into the code as constants, which doubles the speed of a game loop. Calling one factory twice
 * loses that; two instances of the module keep it. The module's own imports are shared as usual.
 */
async function freshCopy<Module>(url: URL, shared: Module): Promise<Module> {
  return copies < MAX_COPIES ? import(`${url.href}?copy=${++copies}`) : shared;
}
