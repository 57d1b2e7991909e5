// Wraps density, and leaves fewer gaps as it hunts: it prefers cells diagonal to its shots, not beside them.
import type { Strategy } from "bataille-navale";

export default (({ grid, builtIn }) => {
  const density = builtIn("density");
  const factors = new Float64Array(grid.size);
  return {
    start() {
      density.start();
      factors.fill(1);
    },
    aim() {
      const [cell, heat] = [density.aim(), density.heat()];
      if (heat[cell] > 0.24) return cell; // It is after a ship that it has hit.
      return grid.cells.reduce((a, b) => (heat[b] * factors[b] > heat[a] * factors[a] ? b : a));
    },
    observe(cell, outcome, ship) {
      density.observe(cell, outcome, ship);
      for (const near of grid.diagonals(cell)) factors[near] *= 1.08;
      for (const near of grid.neighbours(cell)) factors[near] *= 0.9;
    },
  };
}) satisfies Strategy;
