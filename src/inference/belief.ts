import type { Outcome } from "../naval/referee.js";
import type { Rules } from "../naval/rules.js";
import { Chart, Seen, type Spot } from "./chart.js";
import { shipsOf, weightOf } from "./explanation.js";
import { Explanations } from "./explanations.js";
import { Room } from "./room.js";
import { SingleShips } from "./single-ships.js";

/** Where the ships are likely to be, if every layout that agrees with the answers is equally likely. */
export class Belief {
  readonly chart: Chart;
  readonly room: Room;
  readonly explanations: Explanations;

  private readonly singleShips: SingleShips;
  private readonly spareRoom: Room;

  constructor(rules: Rules, mostExplanations: number) {
    this.chart = new Chart(rules);
    this.room = new Room(this.chart);
    this.explanations = new Explanations(this.chart, this.room, mostExplanations);
    this.singleShips = new SingleShips(this.chart, this.room);
    this.spareRoom = new Room(this.chart);
  }

  start(): void {
    this.chart.clear();
    this.room.clear();
    this.explanations.start();
  }

  /** Takes in an answer, and says whether it was news. */
  observe(spot: Spot, outcome: Outcome, ship?: number): boolean {
    if (!this.chart.record(spot, outcome, ship)) return false;
    this.room.observe(spot);
    this.explanations.observe(spot);
    return true;
  }

  /** Writes out each unplayed spot's chance of a ship that has been hit, and returns the highest. */
  woundedChances(into: Float64Array): number {
    const { suspects, totalWeight } = this.explanations;
    const { seen } = this.chart;
    let highest = 0;
    into.fill(0);
    for (const { start, step, length, weight } of suspects) {
      const chance = weight / totalWeight;
      for (let at = 0, spot = start; at < length; at++, spot += step) {
        if (seen[spot] !== Seen.Nothing) continue;
        into[spot] += chance;
        if (into[spot] > highest) highest = into[spot];
      }
    }
    return highest;
  }

  /** By spot, the chance of a ship when no explanation is at hand. */
  roughChances(into: Float64Array): Float64Array {
    this.singleShips.assumeNothing();
    return this.singleShips.chances(into);
  }

  /**
   * By cell, the chance of a ship. Each explanation's unhit ships keep clear of the ships that it places,
   * though not of one another: so this is exact while at most one ship is unhit.
   */
  chances(): Float64Array {
    const { chart, spareRoom } = this;
    const chances = new Float64Array(chart.size);
    let total = 0;
    for (const explanation of this.explanations.all) {
      const taken = shipsOf(explanation).flatMap((ship) => ship.spots());
      spareRoom.copy(this.room);
      for (const spot of taken) spareRoom.occupy(spot);
      const places = spareRoom.places();
      const weight = weightOf(explanation.unhit, places) / this.explanations.totalWeight;
      if (weight === 0) continue;
      spareRoom.weigh(explanation.unhit.map((ships, kind) => ships && ships / places[kind]));
      for (let spot = 0; spot < chances.length; spot++) chances[spot] += weight * spareRoom.density(spot);
      for (const spot of taken) chances[spot] += weight;
      total += weight;
    }
    return chart.byCell(total > 0 ? chances.map((chance) => chance / total) : this.roughChances(chances));
  }
}
