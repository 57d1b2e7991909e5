import { Fault, StartFault } from "./faults.js";

/** When a strategy has wasted enough time. */
const RETIREMENT = { inARow: 5, inAll: 50, share: 0.01 };

/** One strategy's record over a run, which retires it if it keeps timing out. */
export class FaultHistory {
  /** Why it was retired, once it is. */
  retirement: string | undefined;
  /** Whether it has never answered, and has already had its time to start. */
  neverAnswered = false;

  private started = false;
  private warnedOfUnexplained = false;
  private readonly counts = { games: 0, timeouts: 0 };
  /** By number, since the games of several workers end in no fixed order. */
  private readonly timedOut = new Set<number>();

  constructor(
    private readonly label: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** A strategy that started once and now cannot has lost a game. If it never could, that is thrown again. */
  faultOf(error: unknown, game: number): Fault {
    if (this.started && error instanceof StartFault) return new Fault(error.result, error.message, { game });
    if (!(error instanceof Fault)) throw error;
    this.neverAnswered = !this.started && error.facts.silent === true && error.result === "timeout";
    this.started = true;
    return error;
  }

  addFinished(games: number): void {
    this.started = true;
    this.counts.games += games;
  }

  addLost({ result }: Fault, game: number): void {
    const { counts } = this;
    counts.games++;
    if (result !== "timeout") return;
    counts.timeouts++;
    this.timedOut.add(game);
    let inARow = 1;
    for (const step of [-1, 1]) for (let near = game + step; this.timedOut.has(near); near += step) inARow++;
    const often = counts.timeouts >= RETIREMENT.inAll && counts.timeouts > RETIREMENT.share * counts.games;
    if (this.retirement || (inARow < RETIREMENT.inARow && !often)) return;
    this.retirement = often
      ? `${counts.timeouts} timeouts in ${counts.games} games`
      : `${inARow} timeouts in a row`;
    this.warn(`${this.label} is retired after ${this.retirement}, and forfeits the rest of its games`);
  }

  /** Says, once, that a fault did not come back when its games were played one at a time. */
  addUnexplained({ result, message }: Fault, games: number): void {
    if (this.warnedOfUnexplained) return;
    this.warnedOfUnexplained = true;
    this.warn(
      `${this.label} failed in one of ${games} games, but in none when they were played again one at a time, ` +
        `so nothing is forfeited. Look for state that its games share. The fault (${result}): ${message}`,
    );
  }
}
