#!/usr/bin/env node
// For scripts that run the command by this path. Being an ES module, it starts a little later than the bundle.
import { createRequire } from "node:module";

createRequire(import.meta.url)("../../bundle/cli.cjs");
