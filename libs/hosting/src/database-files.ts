import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '@remit/kernel';
import { copyPlainFile, remove, runConfined, sharedFolder, type Programs } from '@remit/sandbox';
import { DATABASE_FILE } from './worker-config.js';

const filesIn = (folder: string): string[] =>
  [DATABASE_FILE, `${DATABASE_FILE}-wal`].filter((name) => existsSync(join(folder, name)));

export const databaseBytes = (folder: string): number =>
  filesIn(folder).reduce((bytes, name) => bytes + lstatSync(join(folder, name)).size, 0);

/** Copies a database that nobody is writing to. */
export async function copyDatabase(from: string, to: string): Promise<void> {
  if (!existsSync(from)) throw new Error(`There is no database in ${from}.`);
  await remove(to);
  sharedFolder(to);
  await Promise.all(filesIn(from).map((name) => copyPlainFile(join(from, name), join(to, name))));
}

/** Copies a database that is in use. Tenants fill it, so SQLite opens it only in confinement. */
export async function snapshotDatabase(programs: Programs, from: string, to: string): Promise<void> {
  await remove(to);
  const { exitCode, output } = await runConfined(programs, {
    command: ['bun', '/remit/snapshot.ts', `/from/${DATABASE_FILE}`, `/to/${DATABASE_FILE}`],
    mounts: [
      { from, to: '/from', writable: true },
      { from: sharedFolder(to), to: '/to', writable: true },
    ],
    seconds: 600,
    fileMb: 10_240,
  });
  if (exitCode !== 0) throw new Refusal('internal', `The database could not be copied: ${output}`);
}
