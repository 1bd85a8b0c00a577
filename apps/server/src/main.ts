#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';

// Left to itself on a large machine, V8 lets the heap grow to four times what is in use before it collects.
setFlagsFromString('--heap-growing-percent=40');

const { runCommand } = await import('./cli.js');
process.exit(await runCommand(process.argv));
