// Measures the figures of docs/performance.md: node scripts/speed.js [--rounds N] [SECTION... | all]
// Each ratio is the median of rounds in which its two sides take turns to go first. With no section, it measures the
// main figures. It needs Linux, g++ and redis-server.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  bataille,
  buildYardstick,
  commandSeconds,
  ENV,
  inTurn,
  MAIN,
  peakMegabytes,
  ROOT,
  ROUNDS,
  report,
  scratch,
  secondsOf,
  usageOf,
  WORDS,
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
    return report(async (round) => {
      const [native, ours] = await inTurn(
        round,
        () => yardstick(nativeStrategy, 500_000),
        () => speedOf(games, ...args, ...ONE_THREAD),
      );
      const ratio =
        args[0] === nativeStrategy
          ? { [`${name} / the yardstick's`]: ours / native }
          : { [`the yardstick's ${nativeStrategy} / ${name}`]: native / ours };
      return { [`${name}, games/s`]: ours, ...ratio };
    });
  };
}

/** A section that measures a command's peak memory at two sizes, with its CSV sent to a pipe. */
function memoryOf(command, few = "2M", many = "20M") {
  const peak = (games, pauseMs) => peakMegabytes([...command.split(" "), "-n", games, "-o", "-"], pauseMs);
  return () =>
    report(
      async () => ({
        [`${command}, ${few} games, MB`]: await peak(few),
        [`${command}, ${many} games, MB`]: await peak(many),
        [`${command}, ${few} games, reader stalled, MB`]: await peak(few, 1500),
      }),
      1,
    );
}

/** A section that another script measures. */
function fromScript(name, ...words) {
  const args = [join(ROOT, "scripts", name), "--rounds", String(ROUNDS), ...words];
  return () => execFileSync(process.execPath, args, { stdio: "inherit" });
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
  lookahead: besideYardstick("parity", 2000, "lookahead", ...CLASSIC_UNIFORM),
  "short-lookahead": besideYardstick("parity", 100, "lookahead", ...CLASSIC_UNIFORM),

  snakes() {
    yardstick ??= buildYardstick();
    return report(() => {
      const native = yardstick("random", 500_000);
      const ours = 3e6 / commandSeconds("snakes", "-n", 3e6, "--players", 1, ...ONE_THREAD);
      return { "snakes, games/s": ours, "snakes / the yardstick's random": ours / native };
    });
  },

  games: () =>
    report(() =>
      Object.fromEntries(
        ["10k", "100k", "1M", "10M"].map((games) => [
          `${games} games, s`,
          commandSeconds("simulate", "parity", "-n", games),
        ]),
      ),
    ),

  /** Beside what the machine can give: two separate commands at once, each with half of the games. */
  workers() {
    const half = () =>
      once(spawn(process.execPath, [MAIN, "simulate", "-n", "3M", "--workers", "1"], { env: ENV }), "close");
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

  /** Beside the most that the system allows: the run without its CSV, while `dd` writes as many bytes. */
  csv() {
    const toFile = async (write) => {
      const began = performance.now();
      await write();
      const speed = 15e9 / (performance.now() - began);
      const { size } = statSync(csv);
      rmSync(csv);
      return { speed, size };
    };
    let bytes;
    async function besidePlainWrite() {
      const dd = spawn("dd", ["if=/dev/zero", `of=${csv}`, "bs=1M", `count=${bytes}`, "iflag=count_bytes"]);
      speedOf(5e6);
      await once(dd, "close");
    }
    const ours = () => toFile(() => speedOf(5e6, "-o", csv));
    return report(async (round) => {
      bytes ??= (await ours()).size;
      const [written, without, plain] = await inTurn(
        round,
        ours,
        () => speedOf(5e6),
        () => toFile(besidePlainWrite),
      );
      return {
        "with CSV, rows/s": written.speed,
        "with CSV / without": written.speed / without,
        "with a plain write / without": plain.speed / without,
      };
    });
  },

  /**
   * The main thread's part of all the processor time, after start-up, when five workers leave it only to coordinate.
   * Its inverse is the most cores that a run can keep busy.
   */
  async coordinator() {
    async function shareOf(...args) {
      const usage = (games) =>
        usageOf(["simulate", "-n", games, ...args], { cores: 5 }).finally(() => rmSync(csv, { force: true }));
      const [short, long] = [await usage("2M"), await usage("8M")];
      return (100 * (long.mainSeconds - short.mainSeconds)) / (long.seconds - short.seconds);
    }
    const shares = async () => ({
      "the coordinator's share, %": await shareOf(),
      "the same with CSV to /dev/null, %": await shareOf("-o", "/dev/null"),
      "the same with CSV to a file, %": await shareOf("-o", csv),
    });
    await report(shares, Math.ceil(ROUNDS / 5));
  },

  queue: fromScript("queue-speed.js", "parity"),
  "secret-seed": fromScript("host-speed.js", "secret-seed"),

  memory: memoryOf("simulate"),
  "luck-memory": memoryOf("simulate parity --remove-luck", "100k", "500k"),
  "long-luck-memory": memoryOf("simulate parity --remove-luck"),
  "snakes-memory": memoryOf("snakes"),

  startup() {
    const seconds = (...args) => secondsOf(() => spawnSync(process.execPath, args, { env: ENV }));
    // The first run after a build saves the bytecode that later ones start from.
    seconds(MAIN, "simulate");
    return report(
      async (round) => {
        const [help, bare, run] = await inTurn(
          round,
          () => seconds(MAIN, "--help"),
          () => seconds("-e", "0"),
          () => seconds(MAIN, "simulate"),
        );
        return {
          "node -e 0, ms": 1000 * bare,
          "--help / bare": help / bare,
          "the default run / bare": run / bare,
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
    await report(() => ({ "1M rows, s": commandSeconds("compare", csv) }), 3);
    bataille("simulate", "hunt-target", "parity", "-n", "5M", "-o", csv, "--force");
    await report(async () => ({ "10M rows, MB": await peakMegabytes(["compare", csv]) }), 1);
  },
};

const MAIN_SECTIONS = [
  ...["startup", "hunt-target", "parity", "density", "bayes", "lookahead", "short-lookahead"],
  ...["csv", "queue", "coordinator", "secret-seed", "memory", "luck-memory"],
];

const asked = WORDS.length === 0 ? MAIN_SECTIONS : WORDS[0] === "all" ? Object.keys(SECTIONS) : WORDS;
if (!asked.every((name) => Object.hasOwn(SECTIONS, name)) || !(ROUNDS >= 1)) {
  console.error(`give --rounds a number, and name all or some of: ${Object.keys(SECTIONS).join(", ")}`);
  process.exit(2);
}
for (const name of asked) await SECTIONS[name]();
