import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { until, workspace } from "../support/cli.js";
import { sweeper } from "../support/guests.js";
import { needs } from "../support/needs.js";
import { freePort, startRedis } from "../support/redis.js";
import { untimed } from "../support/sampling.js";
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

describe.skipIf(!REDIS)("a queue on a real Redis", () => {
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

    // The dead run's notice would lapse by itself in ten seconds.
    await ask(async (redis) => Promise.all((await redis.keys("*:notice")).map((key) => redis.del(key))));
    worker("mine.mjs");
    await ok(args);
    expect(read("out.csv")).toBe((await ok("simulate mine.mjs -n 3000 -o -")).stdout);
    await expect.poll(keys, { timeout: 10_000 }).toEqual([]);
  });

  test("a worker is turned away aloud without the strategy, with another version, or with another import", async () => {
    const source = sweeper("if (next === 2 && ++wasted % 9 < waste) return 0;", {
      always: true,
      top: 'import waste from "./waste.mjs"; let wasted = 0;',
    }).replace("next = 0;", "next = wasted = 0;");
    const { worker, start, path, write, queue, keys } = await withRedis({
      "mine.mjs": source,
      "waste.mjs": "export default 0;",
    });
    for (const [folder, mine] of [
      ["edited", `${source}\n// edited`],
      ["imports", source],
    ]) {
      mkdirSync(path(folder));
      write(`${folder}/mine.mjs`, mine);
      write(`${folder}/waste.mjs`, "export default 5;");
    }
    const workers = ["", "edited/mine.mjs", "imports/mine.mjs"].map((args) => worker(args));
    const { child, printed, done } = start(`simulate mine.mjs ${queue}`);
    const causes = [
      'it was not given "mine.mjs"',
      'another version of "mine.mjs"',
      "plays game 0 differently",
    ];
    await until(() =>
      [...causes, "no workers are taking games"].every((cause) => printed.stderr.includes(cause)),
    );
    for (const [at, cause] of causes.entries()) expect(workers[at].printed.stderr).toContain(cause);
    child.kill("SIGINT");
    expect((await done).status).toBe(130);
    await expect.poll(keys, { timeout: 10_000 }).toEqual([]);
  });

  test("a worker runs no command that a run names, and refuses another engine", async () => {
    const { worker, ask, folder } = await withRedis();
    const { engineVersion } = await import("#dist/queue/versions.js");
    const games = { rules: "bataille", seed: "1", boards: "retry" };
    const strategies = [
      {
        builtIn: false,
        name: "exec:touch ran",
        label: "x",
        params: {},
        source: { kind: "exec", command: "touch ran" },
      },
    ];
    const notices = {
      aaaaaaaaaaaa: { engine: "0.0.1" },
      bbbbbbbbbbbb: { engine: engineVersion(), games, strategies, limits: {} },
    };
    for (const [run, notice] of Object.entries(notices)) {
      await ask((redis) =>
        redis
          .multi()
          .set(`bataille:${run}:run:notice`, JSON.stringify(notice))
          .sadd("bataille:runs", run)
          .exec(),
      );
    }
    const { printed } = worker();
    await until(() => printed.stderr.match(/turned away/g)?.length === 2);
    expect(printed.stderr).toMatch(/the run needs "0\.0\.1"/);
    expect(printed.stderr).toContain('it was not given "exec:touch ran"');
    expect(readdirSync(folder)).toEqual([]);
  });

  test.skipIf(!OPENSSL)(
    "TLS and a password from the environment work, and the password is never printed",
    async () => {
      const { folder, path, start, run, refused } = workspace();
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
      const result = await run("simulate -n 100 --queue", { env });
      expect(result.status, result.stderr).toBe(0);

      const complaints = [
        await refused(`simulate --queue rediss://:secret@127.0.0.1:${port}`, { env }),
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
