import type { Job } from "../hosts/job.js";
import { isBot } from "../hosts/kinds.js";
import type { HostPool } from "../hosts/pool.js";
import { InputError } from "../input/errors.js";
import type { Parameters } from "../input/parameters.js";

/** The parameters that a strategy declares. One that declares none, such as a bot, may take any. */
export async function declaredParameters(pool: HostPool, job: Job): Promise<Parameters | undefined> {
  const { entrant } = job;
  if (entrant.source.kind === "exec") {
    throw new InputError(
      `exec: commands take no parameters: put the command of ${entrant.label} in an executable script, and name that`,
    );
  }
  return isBot(entrant) ? undefined : (await pool.describe(job)).parameters;
}
