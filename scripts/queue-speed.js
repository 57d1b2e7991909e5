// Measures the queue beside local threads, and what a chunk costs Redis: node scripts/queue-speed.js [STRATEGY]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Redis } from "ioredis";
import { startRedis } from "../test/support/redis.js";
import { bataille, MAIN, median, ROUNDS, scratch } from "./support/measure.js";

const RUNS = [
  ["parity", "12M"],
  ["density", "300k"],
].filter(([strategy]) => strategy === (process.argv[2] ?? strategy));

const server = await startRedis(scratch());
const redis = new Redis(server.url);
const workers = [1, 2].map(() =>
  spawn(process.execPath, [MAIN, "worker", "--queue", server.url, "--workers", "1"]),
);
await Promise.all(workers.map((worker) => once(worker.stderr, "data")));

async function counters() {
  const info = await redis.info("everything");
  const read = (pattern) => Number(pattern.exec(info)?.[1] ?? 0);
  // Workers answer each chunk with one RPUSH, which BullMQ itself uses only for a stalled job.
  return {
    seconds: read(/used_cpu_sys:([\d.]+)/) + read(/used_cpu_user:([\d.]+)/),
    chunks: read(/cmdstat_rpush:calls=(\d+)/),
  };
}

try {
  for (const [strategy, games] of RUNS) {
    const before = await counters();
    const rounds = Array.from({ length: ROUNDS }, () => {
      const local = bataille("simulate", strategy, "-n", games, "--workers", 2).seconds;
      return { local, queued: bataille("simulate", strategy, "-n", games, "--queue", server.url).seconds };
    });
    const after = await counters();
    const chunks = after.chunks - before.chunks;
    const workerMs = (1000 * workers.length * rounds.reduce((sum, { queued }) => sum + queued, 0)) / chunks;
    const redisMs = (1000 * (after.seconds - before.seconds)) / chunks;
    const share = median(rounds.map(({ local, queued }) => local / queued));
    console.log(
      `${strategy}: ${(100 * share).toFixed(0)}% of two local threads; a chunk takes a worker ${workerMs.toFixed(0)} ms and Redis ${redisMs.toFixed(2)} ms`,
    );
  }
} finally {
  for (const worker of workers) worker.kill();
  redis.disconnect();
  await server.stop();
}
