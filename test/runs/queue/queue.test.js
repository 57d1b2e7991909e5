import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { until, workspace } from "../../support/cli.js";
import { needs } from "../../support/needs.js";
import { freePort, startRedis } from "../../support/redis.js";
import { untimed } from "../../support/sampling.js";
import { sweeper } from "../../support/strategies.js";
import { withRedis } from "./with-redis.js";

const REDIS = needs("redis-server");
const OPENSSL = needs("openssl");

/** With HOLD set, it says so in a file and waits in its twentieth game, so that it can be killed in mid-chunk. */
const HOLDING = sweeper("if (process.env.HOLD && next === 2 && ++games === 20) hold();", {
  always: true,
  top: `import { writeFileSync } from "node:fs";
    let games = 0;
    const hold = () => { writeFileSync(process.env.HOLD, ""); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); };`,
});

/** It starts each game where the last one's first ship was, so a match that is cut or restarted plays differently. */
const LEARNER = `export default () => {
  let from, next;
  return {
    startMatch() { from = 0; },
    start() { next = from; },
    aim: () => next++ % 100,
    review(layout) { from = layout[0][0]; },
  };
};`;

/** It skips more layouts the longer the match's games have been. */
const PLACER = `export const placer = ({ randomLayout, random, params }) => {
  let shotsSoFar;
  return {
    startMatch() { shotsSoFar = 0; },
    place() {
      for (let skip = shotsSoFar % Number(params.step ?? 1); skip > 0; skip--) randomLayout();
      return randomLayout();
    },
    review(shots) { shotsSoFar += shots.length; },
  };
};`;

describe.skipIf(!REDIS)("a queue on a real Redis", () => {
  test("a tournament on it has the duels of a local one", async () => {
    const { worker, ok, read, queue } = await withRedis({ "l.mjs": `${LEARNER}\n${PLACER}` });
    worker("l.mjs");
    const line = "tournament l.mjs parity@edges random -n 20 --match 5 --seed 1";
    await ok(`${line} -o local.csv`);
    await ok(`${line} -o queued.csv ${queue}`);
    expect(read("queued.csv")).toBe(read("local.csv"));
  });

  test("a run so long that threads spell its rows has those of one thread, on it and off it", async () => {
    const { worker, json, path, queue } = await withRedis();
    worker();
    const play = async (flags) => {
      const summary = untimed(await json(`simulate -n 1M --size 4 --fleet 3,2 -o rows.csv --force ${flags}`));
      return { summary, rows: readFileSync(path("rows.csv")) };
    };
    const alone = await play("--workers 1");
    for (const flags of ["--workers 2", queue]) {
      const { summary, rows } = await play(flags);
      expect(summary).toEqual(alone.summary);
      expect(rows.equals(alone.rows), flags).toBe(true);
    }
  });

  test("two runs share it, equal local runs byte for byte, and leave nothing behind", async () => {
    const { worker, json, read, queue, keys, ask } = await withRedis({ "mine.mjs": sweeper("throw 1;") });
    // Left by a run that died before it could register again with a restarted server.
    await ask((redis) => redis.rpush("bataille:cccccccccccc:wait", "chunk-1"));
    worker("mine.mjs");
    worker("mine.mjs");
    const runs = [
      "simulate -n 30k --seed a",
      "compare mine.mjs parity -n 300 --boards practice --trace @.jsonl",
    ];
    const play = (where, flags) =>
      Promise.all(runs.map((run, at) => json(`${run.replace("@", where)} -o ${where}${at}.csv${flags}`)));
    expect(untimed(await play("queued", ` ${queue}`))).toEqual(untimed(await play("local", "")));
    for (const file of ["0.csv", "1.csv", ".jsonl"])
      expect(read(`queued${file}`) === read(`local${file}`), file).toBe(true);
    await expect.poll(keys, { timeout: 10_000 }).toEqual([]);
  });

  test("two workers killed on the same chunk lose no game", async () => {
    const { worker, start, ok, path, read, queue, ask } = await withRedis({ "mine.mjs": HOLDING });
    const run = start(`simulate mine.mjs -n 300 --move-timeout 5min -o out.csv ${queue}`);
    const activeJobs = () =>
      ask(async (redis) => redis.lrange((await redis.keys("*:active"))[0] ?? "none", 0, -1));
    const held = [];
    for (const mark of ["first", "second"]) {
      const { child } = worker("mine.mjs", { env: { HOLD: mark } });
      await until(() => existsSync(path(mark)));
      held.push(await activeJobs());
      child.kill("SIGKILL");
      // Stalled jobs go back to the queue's front, once a worker has noticed them.
      if (mark === "first") await ask(async (redis) => redis.del(await redis.keys("*:lock")));
    }
    worker("mine.mjs");
    expect((await run.done).status).toBe(0);
    expect(held[0].some((job) => held[1].includes(job))).toBe(true);
    expect(read("out.csv")).toBe((await ok("simulate mine.mjs -n 300 -o -")).stdout);
  });

  test("it outlives a restart of Redis, a worker that leaves, and a coordinator that is killed and resumed", async () => {
    const slow = sweeper(
      "if (next === 2) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Number(process.env.MS ?? 0));",
      { always: true },
    );
    const { worker, start, ok, read, queue, server, grown, keys, ask } = await withRedis({
      "mine.mjs": slow,
    });
    const args = `simulate mine.mjs -n 3000 -o out.csv --resume ${queue}`;
    const leaving = worker("mine.mjs", { env: { MS: "10" } });
    const first = start(args);
    await grown("out.csv", 500);
    await server.stop();
    await until(() => first.printed.stderr.includes("lost the queue"));
    await server.start();
    await grown("out.csv", read("out.csv").length + 500);
    first.child.kill("SIGKILL");
    leaving.child.kill("SIGINT");
    expect((await leaving.done).status).toBe(130);

    // The dead run's description would lapse by itself in ten seconds.
    await ask(async (redis) => Promise.all((await redis.keys("*:notice")).map((key) => redis.del(key))));
    worker("mine.mjs");
    await ok(args);
    expect(read("out.csv")).toBe((await ok("simulate mine.mjs -n 3000 -o -")).stdout);
    await expect.poll(keys, { timeout: 10_000 }).toEqual([]);
  });

  test("matches, placers, beliefs and the kernel give the bytes of a local run", async () => {
    const files = { "learner.mjs": LEARNER, "hide.mjs": PLACER };
    const { worker, json, read, queue } = await withRedis(files);
    worker("learner.mjs hide.mjs");
    worker("hide.mjs learner.mjs");
    const runs = [
      "parity hunt-target -n 5k",
      "parity hunt-target -n 5k --no-kernel",
      "learner.mjs parity -n 700 --first-game 14 --match 7 --placement hide.mjs:step=3",
      "density -n 20 --match 5 --placement adaptive --heat --trace @.jsonl",
    ];
    const engines = [];
    for (const [at, run] of runs.entries()) {
      const play = (where, flags) =>
        json(`simulate ${run.replace("@", where)} -o ${where}${at}.csv ${flags}`);
      const queued = await play("queued", queue);
      expect(untimed(queued), run).toEqual(untimed(await play("local", "--workers 1")));
      engines.push(queued.strategies[0].engine);
    }
    expect(engines).toEqual(["kernel", "referee", "referee", "referee"]);
    expect(read("queued.jsonl")).toContain('"heat":');
    for (const file of ["0.csv", "1.csv", "2.csv", "3.csv", ".jsonl"])
      expect(read(`queued${file}`) === read(`local${file}`), file).toBe(true);
  });

  test("a placer's fault stops the run as it would a local one, unless it is outside the run's games", async () => {
    const failing = PLACER.replace(
      "place() {",
      'place() { if (random.below(4) === 0) throw new Error("boom");',
    );
    const { worker, run, ok, queue } = await withRedis({ "hide.mjs": failing });
    worker("hide.mjs");
    const args = "simulate parity --placement hide.mjs --match 1";
    const local = await run(args);
    expect(local.status).toBe(2);
    expect(await run(`${args} ${queue}`)).toEqual(local);
    const [, game] = /failed in game ([1-9]) /.exec(local.stderr);
    await ok(`${args} -n ${game} ${queue}`);
  });

  test.skipIf(!OPENSSL)(
    "TLS and a password from the environment work, and the password is never printed",
    async () => {
      const { folder, path, start, refused } = workspace();
      const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"];
      execFileSync(
        OPENSSL,
        ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key", "-out", "cert", ...subject],
        { cwd: folder, stdio: "ignore" },
      );
      const tls = [
        "--tls-cert-file",
        path("cert"),
        "--tls-key-file",
        path("key"),
        "--tls-auth-clients",
        "no",
        "--requirepass",
        "se@cret",
      ];
      const { port, stop } = await startRedis(folder, (port) => ["--port", "0", "--tls-port", port, ...tls]);
      onTestFinished(stop);
      const env = {
        BATAILLE_QUEUE: `rediss://:se%40cret@127.0.0.1:${port}`,
        NODE_EXTRA_CA_CERTS: path("cert"),
      };
      const { printed } = start("worker --workers 1", { env });
      // Node reads NODE_EXTRA_CA_CERTS only as it starts.
      const result = await start("simulate -n 100 --queue", { env }).done;
      expect(result.status, result.stderr).toBe(0);

      const wrongPassword = await start(`simulate --queue rediss://:secret@127.0.0.1:${port}`, { env }).done;
      expect(wrongPassword).toEqual({
        status: 2,
        stdout: "",
        stderr: expect.stringMatching(/^bataille: .*\n$/),
      });
      const complaints = [
        wrongPassword.stderr,
        await refused("worker", { env: { BATAILLE_QUEUE: env.BATAILLE_QUEUE } }),
        await refused(`simulate --queue redis://:secret@127.0.0.1:${await freePort()}`),
        await refused(`simulate --qeue=redis://:secret@127.0.0.1:${port}`),
        await refused(`worker redis://:secret@127.0.0.1:${port}`),
      ];
      expect(complaints.slice(0, 3)).toEqual(
        ["like redis://:PASSWORD@host", "NODE_EXTRA_CA_CERTS", "check that Redis"].map((cause) =>
          expect.stringContaining(cause),
        ),
      );
      expect(complaints.at(-1)).toContain("put --queue before it");
      expect([...complaints, result.stdout, result.stderr, printed.stderr].join()).not.toContain("cret");
    },
  );
});
