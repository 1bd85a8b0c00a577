import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ObjectStore, SetupError, type Config } from '@remit/platform';
import { packed, remove, unpack } from '@remit/sandbox';
import { backUp, KEY, restore } from './backup.js';

function placeOf({ settings }: Config, name: string): { store: ObjectStore; key: string } {
  const store = ObjectStore.of(settings);
  if (!store) throw new SetupError('Set REMIT_S3_URL and its keys.');
  if (!/^\w[\w.-]{0,99}$/.test(name)) throw new SetupError('Name the backup with letters, digits, dots and dashes.');
  return { store, key: `backups/${name}.tar` };
}

async function inScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const scratch = mkdtempSync(join(tmpdir(), 'remit-backup-'));
  return work(join(scratch, 'backup')).finally(() => remove(scratch));
}

/** `remit backup --s3`. The master key stays out, so that the storage alone opens no secret. */
export async function backUpToStore(config: Config, name: string): Promise<{ backup: string }> {
  const { store, key } = placeOf(config, name);
  if (await store.metadataOf(key)) throw new SetupError(`There is a backup named ${name} already. Give a new name.`);
  await inScratch(async (folder) => {
    await backUp(config, folder);
    rmSync(join(folder, KEY));
    await store.put(key, packed(folder));
  });
  return { backup: name };
}

/** `remit restore --s3`. */
export async function restoreFromStore(config: Config, name: string): Promise<{ restored: string }> {
  const { store, key } = placeOf(config, name);
  if (config.settings.REMIT_MASTER_KEY === undefined)
    throw new SetupError('A backup in the storage has no master key. Set REMIT_MASTER_KEY.');
  if (!(await store.metadataOf(key))) throw new SetupError(`${store.url} has no ${key}.`);
  return inScratch(async (folder) => {
    await unpack((await store.get(key)).body, folder);
    return restore(config, folder);
  });
}
