import { Chart, NOWHERE, Seen, type Spot } from "../inference/chart.js";
import { Densest } from "../inference/densest.js";
import { shipsOf } from "../inference/explanation.js";
import { Explanations } from "../inference/explanations.js";
import { Room } from "../inference/room.js";
import { SingleShips } from "../inference/single-ships.js";
import type { Cell } from "../naval/grid.js";
import type { Outcome } from "../naval/referee.js";
import type { Rules } from "../naval/rules.js";
import type { Shooter } from "../naval/strategy.js";
import type { BuiltIn } from "./built-in.js";

export const density: BuiltIn = {
  name: "density",
  definition:
    "Counts the ways that each ship afloat can still lie, and fires at the cell that most of them cover. " +
    "After a hit it counts only the ways through that hit, and prefers those that hold a line of hits.",
  source: "The classic probability-density shooter.",
  cost: 12,
  strategy: ({ rules }) => new Density(rules),
};

/** How many explanations to keep when a guess at which ships sank has proved wrong. */
const EXPLANATIONS = 64;

class Density implements Shooter {
  private readonly chart: Chart;
  private readonly room: Room;
  private readonly densest: Densest;
  private readonly ships: SingleShips;
  private readonly explanations: Explanations;
  private readonly chances: Float64Array;
  /** The hits before this one are all in wrecks. */
  private firstOpenHit = 0;
  /** Whether it has a guess at which ships sank and where. Without one, it counts round every hit. */
  private guessing = false;
  private choice: Spot = 0;

  constructor(rules: Rules) {
    this.chart = new Chart(rules);
    this.room = new Room(this.chart);
    this.ships = new SingleShips(this.chart, this.room);
    this.densest = new Densest(this.chart, this.room);
    this.explanations = new Explanations(this.chart, this.room, EXPLANATIONS);
    this.chances = new Float64Array(this.chart.size);
  }

  start(): void {
    this.chart.clear();
    this.room.clear();
    this.ships.clear();
    this.densest.restart(this.ships.afloat);
    this.firstOpenHit = 0;
    this.guessing = this.chart.tellsSinkings;
    this.choice = this.densest.find();
  }

  aim(): Cell {
    // It has no choice ready once the game should be over.
    return this.chart.cellAt(this.choice || this.chart.best(this.chances));
  }

  observe(cell: Cell, outcome: Outcome, ship?: number): void {
    const { chart } = this;
    const spot = chart.spots[cell];
    if (!chart.record(spot, outcome, ship)) return;
    this.choice = NOWHERE;
    if (chart.unhitCells <= 0) return;
    this.room.observe(spot);
    const stands = this.guessing && (chart.seen[spot] !== Seen.Sinking || this.guessWreck(spot));
    this.choice = (stands && this.chooseByGuess()) || this.chooseAfresh();
  }

  heat(): Float64Array {
    return this.chart.byCell(this.ships.chances(this.chances));
  }

  /** Gives `NOWHERE` when the guess leaves a hit that no ship can cover, or no place for a ship. */
  private chooseByGuess(): Spot {
    const { chart, ships } = this;
    for (; this.firstOpenHit < chart.hitCount; this.firstOpenHit++) {
      const hit = chart.hits[this.firstOpenHit];
      if (ships.wrecked[hit] === 0) return ships.bestNear(hit);
    }
    return this.densest.find();
  }

  private chooseAfresh(): Spot {
    if (this.guessing) this.guessAgain();
    if (!this.guessing) this.ships.assumeNothing();
    return (this.guessing && this.chooseByGuess()) || this.chart.best(this.ships.chances(this.chances));
  }

  /** Takes a sinking to be of the longest ship that fits, and says whether any does. */
  private guessWreck(sinking: Spot): boolean {
    const { ships, chart } = this;
    for (let kind = 0; kind < ships.afloat.length; kind++) {
      if (ships.afloat[kind] === 0) continue;
      if (this.tryWreck(kind, sinking, 1) || this.tryWreck(kind, sinking, chart.stride)) return true;
    }
    return false;
  }

  private tryWreck(kind: number, sinking: Spot, step: number): boolean {
    const { ships, chart } = this;
    const length = chart.lengths[kind];
    const before = Math.min(length - 1, ships.hitsBeyond(sinking, -step));
    const start = sinking - before * step;
    if (before + 1 + ships.hitsBeyond(sinking, step) < length || !chart.fits(start, step, length))
      return false;
    ships.wreck(kind, start, step);
    this.densest.count(ships.afloat);
    return true;
  }

  /** Takes the wrecks from the simplest explanation of all the answers, or gives up guessing. */
  private guessAgain(): void {
    const { chart, ships, explanations } = this;
    explanations.rebuild();
    this.guessing = explanations.all.length > 0;
    this.firstOpenHit = 0;
    if (!this.guessing) return;
    ships.clear();
    for (const ship of shipsOf(explanations.all[0])) {
      const isSunk = ship.spots().some((spot) => chart.seen[spot] === Seen.Sinking);
      if (isSunk) ships.wreck(ship.kind, ship.start, ship.step);
    }
    this.densest.count(ships.afloat);
  }
}
