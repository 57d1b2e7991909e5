#!/usr/bin/env node
import { exitQuietlyOnClosedPipe } from "./exit.js";
import { main } from "./program.js";

exitQuietlyOnClosedPipe();
await main(process.argv.slice(2));
