import { execFile } from 'node:child_process';
import { constants, lchownSync, lstatSync, mkdirSync, type Stats } from 'node:fs';
import { copyFile, open, readdir, rm, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { isRoot } from '@remit/platform';

/** Whom confined code runs as when Remit runs as root. */
export const NOBODY = 65534;

/** Linux's flag that opens a name without reading it, which Node does not export. */
const O_PATH = 0o10000000;

const STATS_AT_ONCE = 200;

/** Gives a file or folder to the user that confined code runs as. */
export function handOver(path: string): void {
  if (isRoot()) lchownSync(path, NOBODY, NOBODY);
}

/** Makes a folder that confined code may write in. What keeps others out is the data directory above it. */
export function sharedFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o755 });
  handOver(path);
  return path;
}

/** A path to an open file. It is short enough for a socket, and cannot be pointed elsewhere. */
export const pathOf = ({ fd }: FileHandle): string => `/proc/self/fd/${fd}`;

/** Opens something that confined code made, if it is of the expected kind and no symbolic link. */
export async function pin(path: string, kind: 'isFile' | 'isSocket'): Promise<FileHandle> {
  const handle = await open(path, O_PATH | constants.O_NOFOLLOW);
  if ((await handle.stat())[kind]()) return handle;
  await handle.close();
  throw new Error(`${path} is not what it should be.`);
}

/** Copies a plain file out of confined code's reach, or into it, and waits until it is on the disk. */
export async function copyPlainFile(from: string, to: string): Promise<void> {
  const source = await pin(from, 'isFile');
  await copyFile(pathOf(source), to, constants.COPYFILE_FICLONE).finally(() => source.close());
  handOver(to);
  const copy = await open(to);
  await copy.sync().finally(() => copy.close());
}

export interface Found {
  readonly path: string;
  readonly stats: Stats;
}

/** Everything under a folder, parents first. It follows no link, and does not enter what `skips` names. */
export async function walk(root: string, skips: (found: Found) => boolean = () => false, under = ''): Promise<Found[]> {
  const entries: Found[] = [];
  for (const [index, name] of (await readdir(join(root, under))).entries()) {
    // A trip through the thread pool costs ten times the call itself, so the event loop gets its turns this way.
    if (index % STATS_AT_ONCE === STATS_AT_ONCE - 1) await setImmediate();
    const found = { path: join(under, name), stats: lstatSync(join(root, under, name)) };
    if (!skips(found)) entries.push(found);
  }
  const deeper = entries.map(async (found) =>
    found.stats.isDirectory() ? [found, ...(await walk(root, skips, found.path))] : [found],
  );
  return (await Promise.all(deeper)).flat();
}

/** Removes a file or folder, also one that confined code has made unreadable or very deep. */
export async function remove(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true }).catch(async () => {
    await promisify(execFile)('chmod', ['-R', 'u+rwX', '--', path]).catch(() => undefined);
    await promisify(execFile)('rm', ['-rf', '--', path]);
  });
}

export function diskMb(folder: string): Promise<number> {
  // du also fails for a file that goes while it counts, and its total is good all the same.
  return new Promise((resolve) => execFile('du', ['-sm', '--', folder], (_, said) => resolve(parseInt(said) || 0)));
}
