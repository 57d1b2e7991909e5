import { fileURLToPath } from "node:url";

/** What a new thread or process starts from, or a thread's task. The build joins its modules into a few files, which load much faster. */
export function bundled(
  entry: "thread" | "module" | "host" | "pair" | "snakes" | "retry" | "sample",
): string {
  return fileURLToPath(new URL(`../../bundle/${entry}.cjs`, import.meta.url));
}
