// Measures the figures of docs/performance.md: node scripts/speed.js [SECTION...]
// Each ratio is the median of rounds in which its two sides run one after the other. ROUNDS sets how many.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import {
  bataille,
  buildYardstick,
  MAIN,
  peakMegabytes,
  ROUNDS,
  report,
  scratch,
  secondsOf,
} from "./support/measure.js";

const ONE_THREAD = ["--workers", 1];
const folder = scratch();
const csv = join(folder, "shots.csv");
let yardstick;

/** The games a second of a whole `simulate` command, from the start of its process to its end. */
function speedOf(games, ...args) {
  let strategies;
  const seconds = secondsOf(() => ({ strategies } = bataille("simulate", "-n", games, ...args)));
  return (strategies.length * games) / seconds;
}

/** A section that sets one strategy, on one thread, beside a strategy of the yardstick. */
function besideYardstick(nativeStrategy, games, ...args) {
  return () => {
    yardstick ??= buildYardstick();
    const name = args.join(" ");
    return report(() => {
      const native = yardstick(nativeStrategy, 500_000);
      const ours = speedOf(games, ...args, ...ONE_THREAD);
      return { [`${name}, games/s`]: ours, [`${name} / the yardstick's ${nativeStrategy}`]: ours / native };
    });
  };
}

/** A section that measures a command's peak memory at 2 and 20 million games, with its CSV sent to a pipe. */
function memoryOf(...command) {
  const peak = (games, pauseMs) => peakMegabytes([...command, "-n", games, "-o", "-"], pauseMs);
  return () =>
    report(
      async () => ({
        [`${command[0]}, 2M games, MB`]: await peak("2M"),
        [`${command[0]}, 20M games, MB`]: await peak("20M"),
        [`${command[0]}, 2M games, reader stalled, MB`]: await peak("2M", 1500),
      }),
      1,
    );
}

const CLASSIC_UNIFORM = ["--rules", "classic", "--placement", "uniform"];

const SECTIONS = {
  random: besideYardstick("random", 5e6, "random"),
  "hunt-target": besideYardstick("hunt-target", 5e6, "hunt-target"),
  parity: besideYardstick("parity", 5e6, "parity"),
  "referee-random": besideYardstick("random", 1e6, "random", "--no-kernel"),
  "referee-hunt-target": besideYardstick("hunt-target", 1e6, "hunt-target", "--no-kernel"),
  "referee-parity": besideYardstick("parity", 1e6, "parity", "--no-kernel"),
  density: besideYardstick("parity", 300_000, "density", ...CLASSIC_UNIFORM),
  bayes: besideYardstick("parity", 20_000, "bayes", ...CLASSIC_UNIFORM),
  adaptive: besideYardstick("parity", 10_000, "adaptive", ...CLASSIC_UNIFORM, "--match", 100),
  lookahead: besideYardstick("parity", 100, "lookahead", ...CLASSIC_UNIFORM),

  snakes() {
    yardstick ??= buildYardstick();
    return report(() => {
      const native = yardstick("random", 500_000);
      const ours = 3e6 / secondsOf(() => bataille("snakes", "-n", 3e6, "--players", 1, ...ONE_THREAD));
      return { "snakes, games/s": ours, "snakes / the yardstick's random": ours / native };
    });
  },

  games: () =>
    report(() =>
      Object.fromEntries(
        ["10k", "100k", "1M", "10M"].map((games) => [
          `${games} games, s`,
          secondsOf(() => bataille("simulate", "parity", "-n", games)),
        ]),
      ),
    ),

  /** Beside what the machine can give: two separate commands at once, each with half of the games. */
  workers() {
    const half = () =>
      once(spawn(process.execPath, [MAIN, "simulate", "-n", "3M", "--workers", "1"]), "close");
    const apartSpeed = async () => {
      const began = performance.now();
      await Promise.all([half(), half()]);
      return 18e9 / (performance.now() - began);
    };
    let round = 0;
    return report(async () => {
      const one = speedOf(6e6, ...ONE_THREAD);
      // Each goes first in turn, since a shared machine may be slow to give a second core that has been idle.
      const early = round++ % 2 === 0 ? await apartSpeed() : undefined;
      const two = speedOf(6e6, "--workers", 2);
      const apart = early ?? (await apartSpeed());
      return { "two workers / one": two / one, "two commands / one": apart / one };
    });
  },

  csv: () =>
    report(() => {
      const [without, written] = [speedOf(5e6), speedOf(5e6, "-o", csv)];
      rmSync(csv);
      return { "with CSV, rows/s": written, "with CSV / without": written / without };
    }),

  memory: memoryOf("simulate", "parity"),
  "snakes-memory": memoryOf("snakes"),

  startup() {
    const { NODE_EXTRA_CA_CERTS, ...env } = process.env;
    const seconds = (...args) => secondsOf(() => spawnSync(process.execPath, args, { env }));
    return report(
      () => {
        const bare = seconds("-e", "0");
        return {
          "node -e 0, ms": 1000 * bare,
          "--help / bare": seconds(MAIN, "--help") / bare,
          "the default run / bare": seconds(MAIN, "simulate") / bare,
        };
      },
      4 * ROUNDS + 1,
    );
  },

  boards: () =>
    report(() => {
      const figures = [10, 11, 20, 50, 100].flatMap((side) => {
        const size = ["--size", side, "-n", side <= 11 ? 3e6 : 1e8 / side ** 2];
        const [{ gamesPerSecond, mean }] = bataille("simulate", "parity", ...size, ...ONE_THREAD).strategies;
        return [
          [`${side}x${side}, games/s`, gamesPerSecond],
          [`${side}x${side}, ns a shot`, 1e9 / gamesPerSecond / mean],
        ];
      });
      return Object.fromEntries(figures);
    }),

  async reading() {
    bataille("simulate", "hunt-target", "parity", "-n", "500k", "-o", csv, "--force");
    await report(() => ({ "1M rows, s": secondsOf(() => bataille("compare", csv)) }), 3);
    bataille("simulate", "hunt-target", "parity", "-n", "5M", "-o", csv, "--force");
    await report(async () => ({ "10M rows, MB": await peakMegabytes(["compare", csv]) }), 1);
  },
};

const asked = process.argv.slice(2);
if (!asked.every((name) => Object.hasOwn(SECTIONS, name))) {
  console.error(`the sections are: ${Object.keys(SECTIONS).join(", ")}`);
  process.exit(2);
}
for (const name of asked.length > 0 ? asked : Object.keys(SECTIONS)) await SECTIONS[name]();
