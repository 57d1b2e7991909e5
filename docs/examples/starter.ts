// A Battleship strategy to build on: it fires at random, and all round each hit.
import type { Cell, PlacerStrategy, Strategy } from "bataille-navale";

const strategy: Strategy = ({ grid, random }) => {
  let waiting: Cell[] = []; // The last one goes first.
  const played = new Set<Cell>();
  return {
    start() {
      // Draw from `random`, and use no clock, so that every game can be replayed.
      waiting = random.shuffle([...grid.cells]);
      played.clear();
    },
    aim() {
      let cell: Cell;
      do cell = waiting.pop() as Cell;
      while (played.has(cell));
      return cell;
    },
    observe(cell, outcome) {
      played.add(cell);
      if (outcome !== "miss") waiting.push(...grid.neighbours(cell));
    },
  };
};

export default strategy;

// Hides a fleet, in a tournament or with --placement: each ship's cells, in the fleet's order.
// To learn over a match, add review(shots) and startMatch(); a shooter adds review(layout) and startMatch().
export const placer: PlacerStrategy = ({ randomLayout }) => ({
  place: () => randomLayout(),
});
