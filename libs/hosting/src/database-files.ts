import { existsSync, lstatSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { Refusal } from '@remit/kernel';
import { copyPlainFile, remove, runConfined, sharedFolder, type Programs } from '@remit/sandbox';
import { DATABASE_FILE } from './worker-config.js';

export const databaseFiles = (folder: string): string[] =>
  [DATABASE_FILE, `${DATABASE_FILE}-wal`].filter((name) => existsSync(join(folder, name)));

export const databaseBytes = (folder: string): number =>
  databaseFiles(folder).reduce((bytes, name) => bytes + lstatSync(join(folder, name)).size, 0);

/** Copies a database that nobody is writing to. */
export async function copyDatabase(from: string, to: string): Promise<void> {
  if (!existsSync(from)) throw new Error(`There is no database in ${from}.`);
  await remove(to);
  sharedFolder(to);
  await Promise.all(databaseFiles(from).map((name) => copyPlainFile(join(from, name), join(to, name))));
}

/** Copies a database that is in use. Tenants fill it, so SQLite opens it only in confinement. */
export async function snapshotDatabase(
  programs: Programs,
  from: string,
  to: string,
  file = DATABASE_FILE,
): Promise<void> {
  await Promise.all(['', '-wal', '-shm'].map((ending) => remove(join(to, file + ending))));
  const { exitCode, output } = await runConfined(programs, {
    command: ['bun', '/remit/snapshot.ts', `/from/${file}`, `/to/${file}`],
    mounts: [
      { from, to: '/from', writable: true },
      { from: sharedFolder(to), to: '/to', writable: true },
    ],
    seconds: 600,
    fileMb: 10_240,
  });
  if (exitCode !== 0) throw new Refusal('internal', `The database could not be copied: ${output}`);
}

/** Those of sites' databases and of their buckets' indexes. */
const JOURNAL = /^[^/]+\/(production|branches\/[^/]+)\/site\/(data\/[^/]+|bucket(\/.*)?)\/[^/]+\.sqlite-wal$/;

/** In a copy of the apps' folder, replaces each database that may have been written to while it was copied. */
export async function snapshotLiveDatabases(
  programs: () => Promise<Programs>,
  apps: string,
  copy: string,
): Promise<void> {
  for (const entry of await readdir(copy, { recursive: true, withFileTypes: true })) {
    const folder = relative(copy, entry.parentPath);
    if (!entry.isFile() || !JOURNAL.test(join(folder, entry.name))) continue;
    const file = entry.name.replace(/-wal$/, '');
    if (existsSync(join(apps, folder, file)))
      await snapshotDatabase(await programs(), join(apps, folder), entry.parentPath, file);
  }
}
