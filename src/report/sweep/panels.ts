import { spellParams } from "../../input/parameters.js";
import { type Combination, combinationsOf, isSetting, type Varied } from "../../studies/sweep/varied.js";

/** The rows that one line joins. */
export interface Line {
  readonly label: string;
  readonly values: Combination;
  readonly strategy?: string;
}

/** One plot of a sweep. It is known before any game, so that its file can be checked. */
export interface Panel {
  readonly name: string;
  readonly figure: "shots" | "attempts";
  readonly across: Varied;
  readonly lines: readonly Line[];
  /** The lines of this figure that no panel has room for. */
  readonly leftOut: number;
}

/** As many as there are line styles. */
const LINES_EACH = 6;
const MOST_PANELS = 12;

/** The first varied name goes across, and the others make lines. No parameter or strategy changes the attempts. */
export function panelsOf(varied: readonly Varied[], strategies: readonly string[]): Panel[] {
  const settings = varied.filter(({ name }) => isSetting(name));
  return [
    ...panelsFor("shots", varied, strategies),
    ...(settings.length > 0 ? panelsFor("attempts", settings, [undefined]) : []),
  ];
}

function panelsFor(
  figure: Panel["figure"],
  [across, ...others]: readonly Varied[],
  strategies: readonly (string | undefined)[],
): Panel[] {
  const lines = strategies.flatMap((strategy) =>
    combinationsOf(others).map((values) => {
      const parts = [strategy ?? [], spellParams(values)];
      return { label: parts.flat().join(", "), values, strategy };
    }),
  );
  // A strategy's lines stay together, if they fit.
  const together = lines.length / strategies.length;
  const each = together > LINES_EACH ? LINES_EACH : LINES_EACH - (LINES_EACH % together);
  const count = Math.min(MOST_PANELS, Math.ceil(lines.length / each));
  return Array.from({ length: count }, (_, at) => ({
    name: at === 0 ? figure : `${figure}-${at + 1}`,
    figure,
    across,
    lines: lines.slice(at * each, (at + 1) * each),
    leftOut: Math.max(0, lines.length - count * each),
  }));
}
