import { quote } from "../input/errors.js";
import type { Cell } from "../naval/grid.js";
import type { Referee } from "../naval/referee.js";
import { shotLimit } from "../naval/rules.js";
import type { BotProcess } from "./bot-process.js";

const PROTOCOL = 1;

/**
 * The game loop in its asynchronous form: plays the fleet just laid, until the game is won or the shot
 * limit is reached, and adds each shot to `fired`. Rejects with a `BotFault`.
 */
export async function playBotGame(
  referee: Referee,
  bot: BotProcess,
  own: { seed: number; params: Record<string, string> },
  fired: Cell[],
): Promise<void> {
  const { grid, rules } = referee.board;
  const { width, height, fleet, touching, feedback } = rules;
  const limit = shotLimit(rules);
  let message = JSON.stringify({
    type: "start",
    protocol: PROTOCOL,
    width,
    height,
    fleet,
    touching,
    feedback,
    ...own,
  });
  referee.start();
  bot.newGame();
  while (!referee.won && referee.shots < limit) {
    const answer = await bot.ask(message);
    const cell = grid.parse(answer);
    if (cell === undefined) {
      throw bot.fail(
        "illegal",
        `it answered ${quote(answer)}, not a position from A1 to ${grid.position(grid.size - 1)}`,
      );
    }
    fired.push(cell);
    const outcome = referee.fire(cell);
    const ship = referee.namedShip(cell, outcome);
    message = JSON.stringify({ type: "result", position: grid.position(cell), outcome, ship });
  }
  bot.tell(JSON.stringify({ type: "end", shots: referee.shots, result: referee.won ? "won" : "shot-limit" }));
}
