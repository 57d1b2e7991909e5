/** The ships of the boxed game, in English and in French. */
const USUAL_LENGTHS: readonly [RegExp, number][] = [
  [/carrier|porte.?avions?/i, 5],
  [/battle.?ship|cuirassé|croiseur/i, 4],
  [/cruiser|submarine|sous.?marin|contre.?torpilleur/i, 3],
  [/destroyer|patrol|torpilleur/i, 2],
];

export function usualLength(name: string): number | undefined {
  return USUAL_LENGTHS.find(([pattern]) => pattern.test(name))?.[1];
}

export function isFleet(lengths: readonly (number | undefined)[], fleet: readonly number[]): boolean {
  return String(lengths.toSorted()) === String(fleet.toSorted());
}

/**
 * The lengths of ships that have only names: their usual ones if those make the fleet, or else the fleet's
 * in its order. `undefined` if the names speak against that order.
 */
export function lengthsByName(
  names: readonly string[],
  fleet: readonly number[],
): readonly number[] | undefined {
  // Where the game has a patrol boat, its destroyer is longer.
  const hasPatrol = names.some((name) => /patrol/i.test(name));
  const usual = names.map((name) => (hasPatrol && /destroyer/i.test(name) ? 3 : usualLength(name)));
  if (isFleet(usual, fleet)) return usual as number[];
  // Lengths of 2 and 3 go by several names, so only a wider gap tells.
  const contradicts = (one: number, other: number): boolean =>
    fleet[one] < fleet[other] &&
    (Number(usual[one]) > Number(usual[other]) + 1 ||
      (names[one] === names[other] && usual[one] !== undefined));
  return fleet.some((_, one) => fleet.some((_, other) => contradicts(one, other))) ? undefined : fleet;
}
