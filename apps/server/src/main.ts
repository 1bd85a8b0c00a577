#!/usr/bin/env node
import { runCommand } from './cli.js';

process.exit(await runCommand(process.argv));
