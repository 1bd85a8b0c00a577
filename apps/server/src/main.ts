#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';

// Left to itself on a large machine, V8 lets the heap grow to four times what is in use before it collects.
setFlagsFromString('--heap-growing-percent=40');
// Not in the default place, which is under /tmp and so open to other users.
enableCompileCache(join(homedir(), '.cache/remit/compiled'));

const { runCommand } = await import('./cli.js');
process.exit(await runCommand(process.argv));
