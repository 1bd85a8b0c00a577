import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';

const manifest = createRequire(import.meta.url).resolve('remit/package.json');

/** The folder that holds Remit's package.json, in a checkout or an install. */
export const PACKAGE_ROOT = dirname(manifest);

export const VERSION = (JSON.parse(readFileSync(manifest, 'utf8')) as { version: string }).version;
