import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a real Redis on a free loopback port. It keeps nothing on disk, so a restart forgets everything. */
export async function startRedis(folder, optionsFor = (port) => ["--port", port]) {
  const port = String(await freePort());
  let child;
  async function start() {
    child = spawn("redis-server", [
      "--bind",
      "127.0.0.1",
      "--save",
      "",
      "--dir",
      folder,
      ...optionsFor(port),
    ]);
    await new Promise((resolve, reject) => {
      child.stdout.on("data", (text) => /ready to accept/i.test(text) && resolve());
      child.on("exit", () => reject(new Error("redis-server did not start")));
    });
  }
  async function stop() {
    if (child.kill("SIGKILL")) await once(child, "exit");
  }
  await start();
  const signal = (name) => child.kill(name);
  return { port, url: `redis://127.0.0.1:${port}`, start, stop, signal };
}
