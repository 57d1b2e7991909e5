import type { Shot } from "../../inference/odds/shots.js";
import type { Work } from "../../inference/work.js";
import type { Cell } from "../../naval/grid.js";
import { fleetCells, type Rules } from "../../naval/rules.js";
import { createSetup } from "../../strategies/setup.js";

/** Where `bayes` would fire after some possible shots, unless they have won the game. */
export function* shotOfBayes(rules: Rules, shots: readonly Shot[]): Work<Cell | undefined> {
  const hits = shots.filter(({ outcome }) => outcome === "hit" || outcome === "sunk");
  if (hits.length === fleetCells(rules.fleet)) return undefined;
  const ships = shipsNamed(rules, shots);
  // The answers may say more than the rules promise, and `bayes` listens only for what they promise.
  const namesHits = shots.some(({ outcome }, at) => outcome === "hit" && ships[at] !== undefined);
  const shooter = createSetup(
    namesHits ? { ...rules, feedback: rules.feedback === "hit" ? "hit" : "full" } : rules,
    "1",
  ).builtIn("bayes");
  shooter.start();
  for (const [at, { cell, outcome }] of shots.entries()) {
    shooter.observe(cell, outcome, rules.feedback === "hit" ? undefined : ships[at]);
    if (at % 16 === 0) yield;
  }
  return shooter.aim();
}

/** A shooter hears of ships, not lengths. A sinking that gives only a length is of any such ship not otherwise named. */
function shipsNamed({ fleet }: Rules, shots: readonly Shot[]): (number | undefined)[] {
  const named = new Set(shots.map(({ ship }) => ship));
  const wounded = new Set(
    shots.filter(({ outcome, ship }) => outcome === "hit" && ship !== undefined).map(({ length }) => length),
  );
  return shots.map(({ outcome, ship, length }) => {
    if (ship !== undefined || outcome !== "sunk" || length === undefined || wounded.has(length)) return ship;
    const spare = fleet.findIndex((other, index) => other === length && !named.has(index));
    named.add(spare);
    return spare;
  });
}
