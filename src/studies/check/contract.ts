import type { Range } from "../../batch/range.js";
import type { Trace } from "../../formats/trace.js";
import type { Entrant } from "../../hosts/entrant.js";
import { isStartFailure } from "../../hosts/job.js";
import type { Failure } from "../../hosts/scores.js";
import { formatCount, plural } from "../../input/count.js";
import { formatSeconds } from "../../input/duration.js";
import { InputError } from "../../input/errors.js";
import { resolveRules, rulesName } from "../../naval/rules.js";
import { failureText } from "../../runs/command-line.js";
import { isBot, type Plan } from "../../runs/plan.js";
import { type Recording, recordGames } from "../../runs/record-games.js";

/** What one part of the contract showed. */
export interface Finding {
  check: string;
  status: "ok" | "warning" | "failed";
  detail: string;
}

/** Between them: every feedback level and touching rule, one-cell ships, a wide board and a tall one. */
const OTHER_RULES = ["classic", "amstrad", "russian", "12x7/4-3-2/corners/full", "5x9/4-3-2/allowed/sunk"];
const GAMES_UNDER_OTHER_RULES = 5;
const GAMES_PLAYED_TWICE = 10;
const SLOW_MOVE_SECONDS = 0.01;

const ok = (check: string, detail: string): Finding => ({ check, status: "ok", detail });
const failed = (check: string, detail: string): Finding => ({ check, status: "failed", detail });

/** Tries one strategy against the contract. Each trial starts it afresh, in a new thread or process. */
export class ContractTrial {
  constructor(
    private readonly plan: Plan,
    private readonly entrant: Entrant,
    private readonly signal: AbortSignal | undefined,
  ) {}

  async findings(): Promise<Finding[]> {
    const first = await this.record(this.plan, [this.plan.range]);
    if (first instanceof InputError) return [failed("starts", first.message)];
    const games = plural(first.traces.length, "game");
    const basics = [
      this.absenceOf(first, ["illegal"], "legal shots", `every shot of ${games} was on the board`),
      this.absenceOf(
        first,
        ["crash", "timeout", "shot-limit"],
        "finishes",
        "no crash, timeout or endless game",
      ),
      repeatsIn(first.traces),
    ];
    // The other trials would only say the same again, slowly.
    if (basics.some(({ status }) => status === "failed")) return basics;
    return [...basics, ...(await this.reproducibility(first.traces)), await this.otherRules(), timeOf(first)];
  }

  private absenceOf(
    { failures }: Recording,
    kinds: Failure["result"][],
    check: string,
    otherwise: string,
  ): Finding {
    const failure = failures.find(({ result }) => kinds.includes(result));
    return failure
      ? failed(check, `it forfeits ${failureText(this.plan, this.entrant, failure)}`)
      : ok(check, otherwise);
  }

  private async reproducibility(traces: readonly Trace[]): Promise<Finding[]> {
    const single = ({ game }: Trace): Range => ({ first: game, count: 1 });
    const firstChange = async (expected: readonly Trace[], heat = false): Promise<number | undefined> => {
      const again = await this.record(this.plan, expected.map(single), heat);
      const shots = (at: number): string =>
        again instanceof InputError ? "" : String(again.traces[at]?.shots);
      return expected.find((trace, at) => String(trace.shots) !== shots(at))?.game;
    };
    const opening = traces.slice(0, GAMES_PLAYED_TWICE);

    const unseeded = await firstChange(opening);
    if (unseeded !== undefined) {
      const fix = isBot(this.entrant)
        ? 'seed its generator with the "seed" of each start message, and use no clock'
        : "draw from setup.random, never from Math.random or the clock";
      return [failed("same seed, same game", `game ${unseeded} went differently the second time: ${fix}`)];
    }
    const findings = [
      ok("same seed, same game", `${plural(opening.length, "game")} played twice, shot for shot`),
    ];

    const leaky = await firstChange(traces.slice(-GAMES_PLAYED_TWICE).reverse());
    if (leaky !== undefined) {
      const where = isBot(this.entrant) ? "on each start message" : "in start()";
      return [
        ...findings,
        failed("no leaking state", `game ${leaky} depends on the games before it: reset everything ${where}`),
      ];
    }
    findings.push(ok("no leaking state", "games come out the same in reverse order"));

    const disturbed = isBot(this.entrant) ? undefined : await firstChange(opening.slice(0, 3), true);
    if (disturbed === undefined) return findings;
    return [
      ...findings,
      failed("heat changes nothing", `game ${disturbed} differs when heat() is called: it must only read`),
    ];
  }

  private async otherRules(): Promise<Finding> {
    const refused: string[] = [];
    for (const name of OTHER_RULES) {
      const rules = resolveRules({ rules: name });
      const { seed } = this.plan.games;
      const settings = { seed, rules: rulesName(rules), placement: "retry" };
      const plan: Plan = { ...this.plan, games: { rules, seed, boards: "retry" }, settings, boardFiles: [] };
      const recording = await this.record(plan, [{ first: 0, count: GAMES_UNDER_OTHER_RULES }]);
      if (recording instanceof InputError || this.exitedAtOnce(recording)) {
        refused.push(name);
      } else if (recording.failures.length > 0) {
        const fix = isBot(this.entrant)
          ? "read the rules from the start message, or exit before answering to refuse them"
          : "read the rules from the setup, or throw there to refuse them";
        return failed(
          "other rules",
          `${fix}; under ${name}, it forfeits ${failureText(plan, this.entrant, recording.failures[0])}`,
        );
      }
    }
    if (refused.length === 0)
      return ok("other rules", `wins under ${OTHER_RULES.length} other sets of rules`);
    return {
      check: "other rules",
      status: "warning",
      detail: `it refuses to start under ${refused.join(", ")}`,
    };
  }

  private exitedAtOnce({ traces }: Recording): boolean {
    return (
      isBot(this.entrant) && traces.every(({ shots, result }) => result === "crash" && shots.length === 0)
    );
  }

  private async record(plan: Plan, ranges: readonly Range[], heat = false): Promise<Recording | InputError> {
    try {
      return await recordGames(plan, this.entrant, ranges, {
        heat,
        signal: this.signal,
        stopAtTimeout: true,
      });
    } catch (error) {
      if (isStartFailure(error, this.entrant)) return error;
      throw error;
    }
  }
}

function repeatsIn(traces: readonly Trace[]): Finding {
  const repeats = traces.flatMap(({ game, shots, answers }) =>
    shots.filter((_, at) => answers[at] === "repeat").map((position) => `${position} in game ${game}`),
  );
  if (repeats.length === 0) return ok("no repeats", "no cell was fired at twice");
  const detail = `${plural(repeats.length, "shot")} wasted on played cells, first at ${repeats[0]}: remember where you fired`;
  return { check: "no repeats", status: "warning", detail };
}

function timeOf({ traces, seconds }: Recording): Finding {
  const perMove = seconds / traces.reduce((moves, { shots }) => moves + shots.length, 0);
  const games = 10_000;
  const batch = formatSeconds((games * seconds) / traces.length);
  const detail = `${formatSeconds(perMove)}, or at most about ${batch} for ${formatCount(games)} games on one worker`;
  return { check: "time per move", status: perMove > SLOW_MOVE_SECONDS ? "warning" : "ok", detail };
}
