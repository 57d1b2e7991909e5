import { replay } from "#dist/index.js";

export const POSITIONS = Array.from(
  { length: 100 },
  (_, cell) => "ABCDEFGHIJ"[cell % 10] + (Math.floor(cell / 10) + 1),
);

/** The cells of the practice board's ships. */
export const PRACTICE = "D3 D4 D5 D6 D7 G2 H2 I2 J2 H8 H9 H10 A9 B9 C9 B2 B3".split(" ");

/** What a batch says of a seed's Amstrad duel, when the person's fleet is placed by `auto`. */
export async function amstradFacts(seed, strategy = "hunt-target") {
  const enemy = await replay({ strategy, rules: "amstrad", seed, game: 0 });
  const { shots, answers } = await replay({ strategy, rules: "amstrad", seed, game: 1 });
  return { targets: enemy.layout.flat(), shots, answers };
}

/** The person's moves in turn with their answers. The last shot gets none, since it wins. */
export function winningMoves({ targets, answers }) {
  return targets.flatMap((target, at) => [target, answers[at]]).slice(0, -1);
}
