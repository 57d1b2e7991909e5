// Compiles the kernel's AssemblyScript. The compiler takes seconds, so its output is kept by a hash of its inputs.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { createRequire } from "node:module";

const SOURCE = "src/kernel/assembly";
const CACHE = "node_modules/.cache/bataille";
const FLAGS = ["-O3", "--noAssert", "--runtime", "stub", "--enable", "simd", "--use", "abort="];

export async function compileKernel(output) {
  const cached = `${CACHE}/kernel-${hashOfInputs()}.wasm`;
  if (!existsSync(cached)) {
    const { main } = await import("assemblyscript/asc");
    // Renamed once whole, so that a build running beside this one never copies half a file.
    const partial = `${cached}.${process.pid}`;
    mkdirSync(CACHE, { recursive: true });
    const { error } = await main([`${SOURCE}/index.ts`, ...FLAGS, "--outFile", partial], {
      stderr: process.stderr,
    });
    if (error) throw error;
    renameSync(partial, cached);
  }
  copyFileSync(cached, output);
}

function hashOfInputs() {
  const { version } = createRequire(import.meta.url)("assemblyscript/package.json");
  const sources = readdirSync(SOURCE).map((name) => [name, readFileSync(`${SOURCE}/${name}`, "utf8")]);
  return createHash("sha256")
    .update(JSON.stringify([version, FLAGS, sources]))
    .digest("hex")
    .slice(0, 16);
}
