#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';

// On a large machine V8 would keep 64 MB for new objects, and grow the rest to four times what is in use.
const YOUNG_HEAP = '--max-semi-space-size';
const { argv, env, execArgv, execPath } = process;
// That size can be set only at launch, so a server launches again in its own place, unless its operator has set one.
if (argv[2] === 'start' && ![...execArgv, env.NODE_OPTIONS].join().includes(YOUNG_HEAP)) {
  process.execve?.(execPath, [execPath, `${YOUNG_HEAP}=8`, ...execArgv, ...argv.slice(1)], env);
}
setFlagsFromString('--heap-growing-percent=60');
// Not in the default place, which is under /tmp and so open to other users.
enableCompileCache(join(homedir(), '.cache/remit/compiled'));

const { runCommand } = await import('./cli.js');
process.exit(await runCommand(argv));
