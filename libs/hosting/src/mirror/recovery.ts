import { createWriteStream, existsSync, mkdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { StoreError, type ObjectStore } from '@remit/platform';
import { handOver, Repository, unpack, walk, type Programs } from '@remit/sandbox';
import { History } from '../history.js';
import { DATA, GIT, HISTORY, homesIn, REFS, SITE } from './layout.js';

async function download(store: ObjectStore, key: string, to: string): Promise<void> {
  const { body, metadata } = await store.get(key);
  if (to.endsWith('.tar')) return unpack(body, to.slice(0, -'.tar'.length));
  mkdirSync(dirname(to), { recursive: true });
  await pipeline(body, createWriteStream(to));
  // Litestream finds a moment by its files' times.
  if (metadata.mtime) utimesSync(to, new Date(metadata.mtime), new Date(metadata.mtime));
}

async function mendRepository({ git }: Programs, home: string): Promise<void> {
  if (!existsSync(join(home, REFS))) return;
  const repository = new Repository(git, join(home, GIT));
  await repository.init();
  for (const [ref, commit] of JSON.parse(readFileSync(join(home, REFS), 'utf8')) as [string, string][])
    repository.point(ref, commit);
  rmSync(join(home, REFS));
}

async function mendSite(programs: Programs, home: string, live: string | undefined): Promise<void> {
  if (!existsSync(join(home, SITE))) return;
  for (const { path } of await walk(home, undefined, SITE)) handOver(join(home, path));
  if (live) await new History(programs, join(home, HISTORY)).resume(live, join(home, DATA, live));
}

/**
 * Fills an empty apps' folder from the store.
 * @param live The name of each production's database, by the app's id.
 */
export async function recover(
  programs: Programs,
  { store, prefix, folder }: { store: ObjectStore; prefix: string; folder: string },
  live: ReadonlyMap<string, string>,
): Promise<void> {
  const fetch = async ({ path }: { path: string }): Promise<void> => {
    if (normalize(path).startsWith('..')) throw new StoreError(`${prefix}${path} in the storage is not Remit's.`);
    if (!path.startsWith('.')) await download(store, prefix + path, join(folder, path));
  };
  await Readable.from(store.list(prefix)).forEach(fetch, { concurrency: 16 });
  for (const id of homesIn(folder)) {
    await mendRepository(programs, join(folder, id));
    await mendSite(programs, join(folder, id), live.get(id));
  }
}
