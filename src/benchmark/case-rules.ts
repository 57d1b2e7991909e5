import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../input/errors.js";
import type { GameOptions } from "../runs/games.js";
import { planRun } from "../runs/plan.js";

/** The games of a strategy's case, where they are not the default ones. Plain JSON. */
export interface CaseRules {
  /** With absolute paths, so that both trees of a gate play the same boards. */
  readonly options: GameOptions;
  /** Ends the case's name, like `/classic/uniform`, so that times under different rules are never compared. */
  readonly suffix: string;
}

export async function resolveCaseRules(
  given: GameOptions & { strategy?: readonly string[] },
): Promise<CaseRules | undefined> {
  const { rules, size, fleet, touching, feedback, placement, match, boards, water } = given;
  const options = { rules, size, fleet, touching, feedback, placement, match, boards, water };
  const [first] = Object.entries(options).find(([, value]) => value !== undefined) ?? [];
  if (first === undefined) return undefined;
  if (given.strategy === undefined)
    throw new InputError(
      `--${first} applies only to the cases of --strategy: add one, like --strategy parity`,
    );
  const files = boards === undefined ? undefined : [boards].flat();
  if (files?.includes("-"))
    throw new InputError(
      "each of bench's processes reads the --boards again: save them to a file, and name it",
    );

  const [{ settings }, usual] = await Promise.all([planRun(options), planRun({})]);
  const usualPlacement = settings.placement === usual.settings.placement;
  if (usualPlacement && settings.rules === usual.settings.rules) return undefined;
  return {
    options: {
      ...options,
      boards: files?.map((file) => (file !== "practice" && existsSync(file) ? resolve(file) : file)),
      placement: (placement as string | undefined)?.replace(
        /^(?!exec:).*?\.([cm]?[jt]s|py)(?=:|$)/i,
        (file) => resolve(file),
      ),
    },
    suffix: `/${settings.rules}${usualPlacement ? "" : `/${settings.placement}`}`,
  };
}
