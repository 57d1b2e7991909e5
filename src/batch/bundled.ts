/** What a new thread or process starts from. The build joins its modules into a few files, which load much faster. */
export function bundled(entry: "thread" | "host" | "module"): URL {
  return new URL(`../../bundle/${entry}.cjs`, import.meta.url);
}
