import { Fault, StartFault } from "./faults.js";

/** When a strategy has wasted enough time. */
const RETIREMENT = { inARow: 5, inAll: 50, share: 0.01 };

/** One strategy's record over a run, which retires it if it keeps timing out. */
export class FaultHistory {
  /** Why it was retired, once it is. */
  retirement: string | undefined;
  /** Whether it has never answered, and has already had its time to start. */
  mute = false;

  private started = false;
  private doubted = false;
  private readonly counts = { games: 0, timeouts: 0, inARow: 0 };

  constructor(
    private readonly label: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** A strategy that started once and now cannot has lost a game. If it never could, that is thrown again. */
  faultOf(error: unknown, game: number): Fault {
    if (this.started && error instanceof StartFault) return new Fault(error.result, error.message, { game });
    if (!(error instanceof Fault)) throw error;
    this.mute = !this.started && error.facts.silent === true && error.result === "timeout";
    this.started = true;
    return error;
  }

  addFinished(games: number): void {
    this.started = true;
    this.counts.games += games;
    if (games > 0) this.counts.inARow = 0;
  }

  addLost({ result }: Fault): void {
    const { counts } = this;
    counts.games++;
    counts.inARow = result === "timeout" ? counts.inARow + 1 : 0;
    if (result !== "timeout") return;
    counts.timeouts++;
    const often = counts.timeouts >= RETIREMENT.inAll && counts.timeouts > RETIREMENT.share * counts.games;
    if (this.retirement || (counts.inARow < RETIREMENT.inARow && !often)) return;
    this.retirement = often
      ? `${counts.timeouts} timeouts in ${counts.games} games`
      : `${counts.inARow} timeouts in a row`;
    this.warn(`${this.label} is retired after ${this.retirement}, and forfeits the rest of its games`);
  }

  /** Says, once, that a fault did not come back when its games were played one at a time. */
  addUnexplained({ result, message }: Fault, games: number): void {
    if (this.doubted) return;
    this.doubted = true;
    this.warn(
      `${this.label} failed in one of ${games} games, but in none when they were played again one at a time, ` +
        `so nothing is forfeited. Look for state that its games share. The fault (${result}): ${message}`,
    );
  }
}
