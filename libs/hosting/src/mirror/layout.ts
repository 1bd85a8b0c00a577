import { readdirSync } from 'node:fs';

/** Where things are in the folder of an app or an artifact, and so under its prefix in the store. */
export const GIT = 'git';
export const REFS = 'git/refs.json';
export const VERSIONS = 'versions';
export const SITE = 'production/site';
export const BUNDLES = `${SITE}/bundles`;
export const DATA = `${SITE}/data`;
export const HISTORY = `${SITE}/history`;
export const BUCKET = `${SITE}/bucket`;

/** The folder of the seed, of which only the code is kept. */
export const SEED = 'seed';

export const homesIn = (folder: string): string[] =>
  readdirSync(folder).filter((name) => name === SEED || /^[\da-f-]{36}$/.test(name));
