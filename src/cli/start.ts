#!/usr/bin/env node
// The command. The build bundles it as dist/bundle/cli.cjs, which is what npm links.
import { exitQuietlyOnClosedPipe } from "./exit.js";
import { main } from "./program.js";

exitQuietlyOnClosedPipe();
void main(process.argv.slice(2));
