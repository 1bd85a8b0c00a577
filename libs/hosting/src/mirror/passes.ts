// Each pass sends one part of an app or an artifact, in an order that leaves the store usable wherever it is cut off.
import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { walk } from '@remit/sandbox';
import { databaseFiles } from '../database-files.js';
import { periodsIn } from '../history.js';
import { unlessGone, type Copies } from './copies.js';
import { BUCKET, BUNDLES, DATA, GIT, HISTORY, REFS, VERSIONS } from './layout.js';

const AT_ONCE = { concurrency: 8 };
const ID = /^[\da-f-]+$/;
const GIT_OBJECT = /^([\da-f]{2}\/[\da-f]+|pack\/pack-[\da-f]+\.(pack|idx))$/;

const stampOf = ({ size, mtimeMs }: Stats): string => `${size}@${mtimeMs}`;

/** The paths in a folder whose names fit. Drafts and temporary files do not. */
async function listed({ folder }: Copies, under: string, fits: RegExp, recursive = false): Promise<string[]> {
  const names = (await readdir(join(folder, under), { recursive }).catch(unlessGone)) ?? [];
  return names.flatMap((name) => (fits.test(name) ? `${under}/${name}` : [])).sort();
}

function addFiles(copies: Copies, paths: readonly string[]): Promise<void> {
  const missing = paths.filter((path) => !copies.has(path));
  return Readable.from(missing).forEach((path: string) => copies.addFile(path), AT_ONCE);
}

/** The refs are read first and sent last, so they name no object that the store lacks. */
export async function sendCode(copies: Copies): Promise<void> {
  const root = join(copies.folder, GIT);
  const found = await walk(root, undefined, 'refs').catch(unlessGone);
  if (!found) return;
  const refs = found
    .filter(({ path, stats }) => stats.isFile() && !path.endsWith('.lock'))
    .map(({ path }) => [path, readFileSync(join(root, path), 'utf8').trim()]);
  const objects = await listed(copies, `${GIT}/objects`, GIT_OBJECT, true);
  await addFiles(copies, objects);
  await copies.set(REFS, Buffer.from(JSON.stringify(refs)));
}

/** Bundles, and the saved versions of an artifact. */
export async function sendBuilds(copies: Copies): Promise<void> {
  for (const under of [BUNDLES, VERSIONS])
    for (const path of await listed(copies, under, ID)) await copies.addFolder(path);
}

/** Backups. The database that the history follows is sent whole only when it is `stopped`, and about to become one. */
export async function sendDatabases(copies: Copies, stopped: boolean): Promise<void> {
  const paths = await listed(copies, DATA, ID);
  const followed = periodsIn(join(copies.folder, HISTORY)).at(-1)?.data;
  for (const path of paths) {
    const folder = join(copies.folder, path);
    const names = databaseFiles(folder);
    if (names.length === 0 || (path === `${DATA}/${followed ?? ''}` && !stopped)) continue;
    await copies.addFolder(path, { names, stamp: names.map((name) => stampOf(lstatSync(join(folder, name)))).join() });
  }
  await copies.prune(DATA, (path) => paths.includes(path.replace(/\.tar$/, '')));
}

/** Litestream's files go one by one and in order, since it cannot restore across a gap. */
export async function sendHistory(copies: Copies, whole: boolean): Promise<void> {
  const periods = periodsIn(join(copies.folder, HISTORY)).map(({ name }) => `${HISTORY}/${name}`);
  for (const period of whole ? periods : periods.slice(-1)) {
    await copies.addFolder(`${period}/base`);
    for (const level of await listed(copies, `${period}/changes/replica/ltx`, /^\d$/)) {
      const changes = await listed(copies, level, /^[\da-f]{16}-[\da-f]{16}\.ltx$/);
      for (const path of changes.filter((each) => !copies.has(each))) await copies.addFile(path);
    }
  }
  if (whole) await copies.prune(HISTORY, (path) => periods.some((period) => path.startsWith(`${period}/`)));
}

/**
 * workerd keeps a bucket as records, each of which names blobs that never change. A record is sent after its blobs, and
 * a blob is deleted only when no record in the store can name it.
 */
export async function sendBucket(copies: Copies): Promise<void> {
  const [records, blobs] = [`${BUCKET}/objects`, `${BUCKET}/blobs`];
  const before = await listed(copies, blobs, ID);
  const stampAt = (path: string): string => {
    const stats = lstatSync(join(copies.folder, path), { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stampOf(stats)}` : 'gone';
  };
  const stamps = new Map((await listed(copies, records, ID)).map((path) => [path, stampAt(path)]));
  const after = await listed(copies, blobs, ID);
  await addFiles(copies, after);

  const overtaken: string[] = [];
  const send = async ([path, stamp]: [string, string]): Promise<void> => {
    const content = await copies.reading(path, (file) => file.readFile());
    if (content && stampAt(path) === stamp) await copies.set(path, content, stamp);
    else overtaken.push(path);
  };
  await Readable.from([...stamps].filter(([path, stamp]) => !copies.has(path, stamp))).forEach(send, AT_ONCE);
  await copies.prune(records, (path) => stamps.has(path));
  const wanted = new Set([...before, ...after]);
  if (overtaken.length === 0) await copies.prune(blobs, (path) => wanted.has(path));
}
