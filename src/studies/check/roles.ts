import { unlessAborted } from "../../batch/runner.js";
import type { Entrant } from "../../hosts/entrant.js";
import { StartFault } from "../../hosts/faults.js";
import { jobOf, type Role } from "../../hosts/job.js";
import { HostPool } from "../../hosts/pool.js";
import type { Plan } from "../../runs/plan.js";

/** The roles to try a strategy in. One that tells none is tried as a shooter, which shows what is wrong. */
export async function rolesOf(
  plan: Plan,
  entrant: Entrant,
  signal: AbortSignal | undefined,
): Promise<readonly Role[]> {
  const pool = new HostPool({ ...plan, botLog: undefined, quiet: true });
  try {
    const { roles } = await unlessAborted(pool.describe(jobOf(plan.games, entrant, "shooter")), signal);
    return roles.length > 0 ? roles : ["shooter"];
  } catch (error) {
    if (error instanceof StartFault) return ["shooter"];
    throw error;
  } finally {
    await pool.close();
  }
}
