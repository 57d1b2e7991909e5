import type { Presence } from "./messages.js";

/** Silent for this many beats, a worker is taken for dead. Beats are counted here, so no two clocks need agree. */
const SILENT_BEATS = 5;
const PATIENCE_BEATS = 3;
const REMINDER_BEATS = 60;

/** Who works on a run, as its coordinator sees it. */
export class Roster {
  slots = 0;

  private readonly workers = new Map<string, { beat: number; silent: number; turnedAway: boolean }>();
  private idleBeats = 0;

  constructor(
    private readonly server: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** The workers that are still heard from. */
  isAlive(id: string): boolean {
    return (this.workers.get(id)?.silent ?? 0) < SILENT_BEATS;
  }

  /** Takes one beat's presences, by worker. */
  update(presences: Record<string, string>): void {
    let [slots, willing] = [0, 0];
    for (const [id, text] of Object.entries(presences)) {
      const presence: Presence = JSON.parse(text);
      const known = this.workers.get(id);
      const silent = known?.beat === presence.beat ? known.silent + 1 : 0;
      const turnedAway = presence.refusal !== undefined;
      this.workers.set(id, { beat: presence.beat, silent, turnedAway });
      if (turnedAway && !known?.turnedAway)
        this.warn(`worker ${presence.name} is turned away: ${presence.refusal}`);
      if (turnedAway || !this.isAlive(id)) continue;
      willing++;
      slots += Number(presence.slots) || 0;
    }
    this.slots = slots;
    this.idleBeats = willing > 0 ? 0 : this.idleBeats + 1;
    if (this.idleBeats % REMINDER_BEATS === PATIENCE_BEATS) {
      this.warn(
        `no workers are taking games from ${this.server}: start one with bataille worker --queue URL. Waiting...`,
      );
    }
  }
}
