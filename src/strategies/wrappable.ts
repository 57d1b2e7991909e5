import type { Grid } from "../naval/grid.js";
import type { Outcome } from "../naval/referee.js";
import type { Shooter, WrappableShooter } from "../naval/strategy.js";

const OUTCOMES: readonly Outcome[] = ["miss", "hit", "sunk", "repeat"];

/**
 * A built-in as users' code gets it. Each member is a function of its own, so that
 * `{ ...shooter, aim }` works. It checks what it is told, and passes on one answer for each cell.
 */
export function wrappable(shooter: Shooter, grid: Grid): WrappableShooter {
  const heard = new Uint8Array(grid.size);
  return {
    start() {
      heard.fill(0);
      shooter.start();
    },
    aim: () => shooter.aim(),
    observe(cell, outcome, ship) {
      if (typeof cell !== "number" || heard[cell] === undefined || !OUTCOMES.includes(outcome)) {
        throw new RangeError(
          `observe needs a cell from 0 to ${grid.size - 1} and one of ${OUTCOMES.join(", ")}, not ${cell} and ${outcome}`,
        );
      }
      if (heard[cell] === 1) return;
      heard[cell] = 1;
      // If the first answer was kept from it, a repeat still has to stop it from aiming there for ever.
      shooter.observe?.(cell, outcome === "repeat" ? "miss" : outcome, ship);
    },
    heat: () => shooter.heat?.() ?? [],
    startMatch: () => shooter.startMatch?.(),
    // Runs take any shooter that has this for a learner, so the others go without.
    ...(shooter.review && { review: shooter.review.bind(shooter) }),
  };
}
