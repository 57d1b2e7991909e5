import { fstatSync } from "node:fs";

/** Node 20 pads an abstract socket's name to this length, and Node 24 does not. Padded here, it is the same in both. */
const LINUX_NAME_BYTES = 108;

/**
 * Claims an open file among this machine's runs, and returns the function that lets go, or `undefined`
 * if another run holds it. The claim is a local socket's name, so it leaves no file behind and dies
 * with the process, even on `kill -9`. Where there are no such names (macOS), the claim always succeeds.
 */
export async function lockFile(descriptor: number): Promise<(() => void) | undefined> {
  const { dev, ino } = fstatSync(descriptor, { bigint: true });
  const name = `bataille-${dev}-${ino}`;
  const paths = { linux: `\0${name}`.padEnd(LINUX_NAME_BYTES, "\0"), win32: `\\\\.\\pipe\\${name}` };
  const path = paths[process.platform as keyof typeof paths];
  if (path === undefined) return () => {};
  const { createServer } = await import("node:net");
  const server = createServer((visitor) => visitor.destroy()).unref();
  return new Promise((resolve) => {
    server.on("error", (error: NodeJS.ErrnoException) =>
      resolve(error.code === "EADDRINUSE" ? undefined : () => {}),
    );
    server.listen({ path, exclusive: true }, () => resolve(() => server.close()));
  });
}
