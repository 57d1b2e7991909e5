import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf, quote } from "../../base/errors.js";
import { resolveRange } from "../../base/range.js";
import { parseChoice } from "../../base/values.js";
import { unlessAborted } from "../../base/work.js";
import { ofPlacer, ofShooter } from "../../formats/games-file.js";
import type { Role } from "../../hosts/entrant.js";
import { builtInOf, type Entrant, isBot, isBuiltIn, ROLES } from "../../hosts/entrant.js";
import { digestOf, digestOfFile, type Identity, identityOf, nameOf } from "../../hosts/fingerprint.js";
import type { Series, TimeLimits } from "../../hosts/host.js";
import { entrantsOf, type Games, type Job, jobOf } from "../../hosts/host.js";
import type { HostSettings } from "../../hosts/pool.js";
import { Pool, silenced } from "../../hosts/pool.js";
import { MAX_STRATEGIES } from "../../hosts/specs.js";
import { Board, checkLayout } from "../../naval/board.js";
import type { BoardSource } from "../../naval/placement.js";
import { PLACEMENTS } from "../../naval/placement.js";
import { TIMEOUT } from "../../naval/referee.js";
import type { Rules } from "../../naval/rules.js";
import { resolveRules } from "../../naval/rules.js";
import type { Group, LocalExecutor, Schedule } from "../executor.js";
import type { RunOptions } from "../options.js";
import { resolveHosts } from "../options.js";
import { resolveMatch } from "../plan.js";

/** A shooter or a placer that a run needs. */
type NeededEntrant = Identity & Pick<Entrant, "label" | "params"> & { readonly role: Role };

/** A series, with its players as indexes into the entrants. */
interface NeededSeries extends Omit<Games, "placer" | "boards" | "rules"> {
  readonly shooter: number;
  readonly placer?: number;
}

/** What a coordinator tells workers of its run. It is data: it names players, and never says how to start one. */
export interface RunDescription {
  /** Workers of every version read this field first. */
  readonly engine: string;
  readonly limits: TimeLimits;
  readonly rules: Rules;
  readonly entrants: readonly NeededEntrant[];
  /** Each source of boards once, since given boards are long. */
  readonly boards: readonly BoardSource[];
  readonly groups: readonly (Omit<Group, "series"> & {
    readonly series: readonly (NeededSeries & { readonly boards: number })[];
  })[];
  readonly openings: readonly Opening[];
}

/** A worker's settings, for every run. */
export interface WorkerOptions extends Pick<RunOptions, "workers" | "maxBots"> {
  /** The only modules and bots that it will run, as shooters or as placers. */
  readonly own: readonly Entrant[];
  readonly warn: (message: string) => void;
  readonly log: (message: string) => void;
}

export async function describeRun(
  settings: HostSettings,
  local: LocalExecutor,
  signal: AbortSignal | undefined,
): Promise<RunDescription> {
  const all = local.schedule.flatMap(({ series }) => series);
  const jobs = new Map<Entrant, Job>();
  for (const { shooter, games } of all) {
    if (!jobs.has(shooter)) jobs.set(shooter, jobOf(games, shooter, "shooter"));
    if (games.placer && !jobs.has(games.placer)) jobs.set(games.placer, jobOf(games, games.placer, "placer"));
  }
  const entrants = [...jobs.keys()];
  const boards = [...new Set(all.map(({ games }) => games.boards))];
  const neededOf = ({
    shooter,
    games: { placer, rules: _, ...games },
  }: Series): RunDescription["groups"][number]["series"][number] => ({
    ...games,
    shooter: entrants.indexOf(shooter),
    placer: placer && entrants.indexOf(placer),
    boards: boards.indexOf(games.boards),
  });
  return {
    engine: LOADED_ENGINE,
    limits: settings.limits,
    rules: all[0].games.rules,
    entrants: await Pool.use(silenced(settings), signal, (pool) =>
      Promise.all(
        [...jobs].map(async ([{ label, params }, job]) => ({
          ...(await identify(pool, job)),
          label,
          params,
          role: job.role,
        })),
      ),
    ),
    boards,
    groups: local.schedule.map((group) => ({ ...group, series: group.series.map(neededOf) })),
    openings: await unlessAborted(playOpenings(local), signal),
  };
}

/** A worker's own copy of a run, with players from its own list only. Throws why it must be turned away. */
export async function scheduleOf(
  run: RunDescription,
  options: WorkerOptions,
): Promise<{ schedule: Schedule; settings: HostSettings }> {
  checkEngine(run.engine);
  if (run.entrants.length > 2 * MAX_STRATEGIES) throw new Error("the run has too many strategies");
  const { own, workers, maxBots, warn } = options;
  const hosts = {
    workers,
    maxBots,
    moveTimeout: run.limits.moveMs,
    startTimeout: run.limits.startMs,
    onWarning: warn,
  };
  const rules = resolveRules({ rules: run.rules });
  const boards = run.boards.map((source) => checkedBoards(source, rules));
  const sample = checkedGames(run.groups[0].series[0], rules, "retry");
  const entrants = await Pool.use(silenced(resolveHosts(hosts, own)), undefined, (pool) =>
    Promise.all(
      run.entrants.map((needed) =>
        entrantFor(needed, own, (entrant) => identify(pool, jobOf(sample, entrant, needed.role))),
      ),
    ),
  );
  const schedule = run.groups.map(({ series, range, unplayed }) => ({
    range: resolveRange({ firstGame: range.first, games: range.count }),
    unplayed: unplayed?.map(Number),
    series: series.map((one) => {
      const placer = one.placer === undefined ? undefined : entrants[one.placer];
      return {
        shooter: entrants[one.shooter],
        games: { ...checkedGames(one, rules, boards[one.boards]), placer },
      };
    }),
  }));
  const inRole = (role: Role): Entrant[] => entrants.filter((_, at) => run.entrants[at].role === role);
  return { schedule, settings: resolveHosts(hosts, inRole("shooter"), inRole("placer")) };
}

/** Takes only known fields, and checks each. */
function checkedGames(
  { seed, match, kernel, record, secret, contest, luck }: NeededSeries,
  rules: Rules,
  boards: BoardSource,
): Games {
  return {
    ...{ rules, boards, seed: String(seed), match: resolveMatch(match) },
    ...{ kernel: Boolean(kernel), secret: Boolean(secret), contest: Boolean(contest) },
    luck: luck?.map(Number),
    record: record && parseChoice("record", record, ["shots", "heat"] as const),
  };
}

function checkedBoards(boards: BoardSource, rules: Rules): BoardSource {
  if (typeof boards === "string") return parseChoice("placement", boards, [...PLACEMENTS, "all"] as const);
  const board = new Board(rules);
  return boards.map((layout) => checkLayout(board, layout));
}

/** A module is started with the job's rules and parameters, which may decide what files it loads. */
async function identify(pool: Pool, job: Job): Promise<Identity> {
  const loaded = isBot(job.entrant) ? [] : (await pool.describe(job)).files;
  return identityOf(job.entrant.source, loaded);
}

const DIST = fileURLToPath(new URL("../../..", import.meta.url));

/**
 * The package's version, and a digest of the kernel and of all the compiled code, as they are on the disk now.
 * So two builds of one version are told apart, and no list of the folders that decide a result can go stale.
 */
export function engineVersion(): string {
  const { version } = JSON.parse(readFileSync(join(DIST, "../package.json"), "utf8"));
  const code = ["src", "bundle"].flatMap((folder) =>
    readdirSync(join(DIST, folder), { recursive: true, withFileTypes: true })
      .filter(({ name }) => /\.c?js$/.test(name))
      // A bundle's comments give the paths of the machine that built it.
      .map(({ parentPath, name }) =>
        digestOf(readFileSync(join(parentPath, name), "latin1").replace(/\r|^\/\/.*/gm, "")),
      ),
  );
  const digests = [digestOfFile(join(DIST, "kernel.wasm")), ...code];
  return `${version}+${digestOf(digests.sort().join())}`;
}

/** That of the code which this process has loaded. */
const LOADED_ENGINE = engineVersion();

function checkEngine(needed: string): void {
  // New threads and processes load what is on the disk.
  if (engineVersion() !== LOADED_ENGINE)
    throw new Error("its bataille-navale has changed since it started: start the worker again");
  if (needed !== LOADED_ENGINE)
    throw new Error(
      `it runs engine ${LOADED_ENGINE}, and the run needs ${quote(needed)}: install the same version`,
    );
}

async function entrantFor(
  needed: NeededEntrant,
  own: readonly Entrant[],
  identifyHere: (entrant: Entrant) => Promise<Identity>,
): Promise<Entrant> {
  const role = parseChoice("role", needed.role, ROLES);
  const label = String(needed.label);
  const params = Object.fromEntries(
    Object.entries(needed.params).map(([name, value]) => [name, String(value)]),
  );
  const builtIn: Entrant = { label, params, source: { kind: "built-in", name: String(needed.name) } };
  if (needed.builtIn && builtInOf(builtIn, role)) return builtIn;

  let refusal = `it was not given ${quote(needed.name)}: add that ${role === "placer" ? role : "strategy"} to the worker's command line`;
  for (const { source } of own.filter(({ source }) => nameOf(source) === needed.name)) {
    const entrant = { label, params, source };
    const difference = await identifyHere(entrant).then((found) => differenceOf(found, needed), messageOf);
    if (difference === undefined) return entrant;
    refusal = difference;
  }
  throw new Error(refusal);
}

function differenceOf(found: Identity, needed: Identity): string | undefined {
  if (JSON.stringify(found.files) === JSON.stringify(needed.files)) return undefined;
  const onlyIn = (one: Identity, other: Identity): string[] =>
    one.files
      .filter((file) => !other.files.some((each) => String(each) === String(file)))
      .map(([name]) => name);
  const names = [...onlyIn(needed, found), ...onlyIn(found, needed), needed.name];
  const file = onlyIn(needed, found).includes(needed.name) ? needed.name : names[0];
  const what = file === needed.name ? quote(file) : `${quote(file)}, which ${needed.name} uses`;
  return `it has another version of ${what}: copy the run's own to that machine`;
}

/**
 * Both sides play a run's first games, to find differences that no digest shows: a package, an interpreter, a file
 * that is loaded late. For each series these are its shots, or `null` after a timeout, which load can cause.
 */
interface Opening {
  readonly group: number;
  readonly match: number;
  readonly shots: readonly (string | null)[];
}

const OPENING = { matches: 10, gamesEach: 3, ms: 1000 };

/** Those of each group that has a user's player which no earlier group has. */
async function playOpenings(executor: LocalExecutor): Promise<Opening[]> {
  const openings: Opening[] = [];
  const seen = new Set<Entrant>();
  for (const [group, { series, unplayed }] of executor.schedule.entries()) {
    const unseen = series.flatMap(entrantsOf).filter((entrant) => !isBuiltIn(entrant) && !seen.has(entrant));
    if (unplayed || unseen.length === 0) continue;
    for (const entrant of unseen) seen.add(entrant);
    const end = performance.now() + OPENING.ms;
    for (let match = 0; match < OPENING.matches && performance.now() < end; match++)
      openings.push({ group, match, shots: await openMatch(executor, group, match) });
  }
  return openings;
}

/** Throws unless this machine plays the openings as the coordinator did. */
export async function checkOpenings(openings: readonly Opening[], executor: LocalExecutor): Promise<void> {
  for (const { group, match, shots: expected } of openings) {
    const played = await openMatch(executor, group, match, expected);
    const at = played.findIndex((shots, at) => shots !== null && shots !== (expected[at] ?? shots));
    if (at < 0) continue;
    const { shooter, games } = executor.schedule[group].series[at];
    const who = shooter.label + (games.placer ? `, or its placer ${games.placer.label},` : "");
    throw new Error(
      `its ${who} plays ${games.match > 1 ? "match" : "game"} ${match} differently: give it the same packages and files, and run bataille check on it`,
    );
  }
}

/** A refusal stops a run only in one of the run's own games, unless it comes where the coordinator met none. */
async function openMatch(
  executor: LocalExecutor,
  group: number,
  match: number,
  expected?: Opening["shots"],
): Promise<Opening["shots"]> {
  const { games } = executor.schedule[group].series[0];
  const { scores } = await executor.play(
    { first: match * games.match, count: Math.min(games.match, OPENING.gamesEach) },
    group,
  );
  return scores.map(({ shots, results, refusal }, at) => {
    if (refusal && expected?.[at]) throw new Error(refusal.cause);
    return refusal || results.some((code) => ofShooter(code) === TIMEOUT || ofPlacer(code) === TIMEOUT)
      ? null
      : shots.join();
  });
}
