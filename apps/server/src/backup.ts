import { execFile } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import { Database, dump, inspect, load, withPostgres } from '@remit/database';
import { homesIn, snapshotLiveDatabases } from '@remit/hosting';
import { Operator } from '@remit/pipeline';
import { masterKeyId, readMasterKey, SetupError, storeMasterKey, VERSION, type Config } from '@remit/platform';
import { SandboxModule, Toolchain } from '@remit/sandbox';
import { withInstance } from './instance.js';
import { checkMasterKey } from './known-key.js';

const [DATABASE, APPS, SEAL] = ['database.dump', 'apps', 'backup.json'];
export const KEY = 'master.key';

const isEmpty = (folder: string): boolean => !existsSync(folder) || readdirSync(folder).length === 0;

/**
 * Adds to a folder what it lacks of another, with owners, links and exact times: Litestream finds a moment by those.
 * The first tar ends with 1 if a file changed or went meanwhile, as the files of running apps do.
 */
async function copyTree(from: string, to: string): Promise<void> {
  mkdirSync(to, { recursive: true, mode: 0o700 });
  const script = `set -o pipefail
    { tar -C "$0" --format=posix --numeric-owner -cf - . || [ $? = 1 ]; } | tar -C "$1" --numeric-owner --skip-old-files -xpf -`;
  await promisify(execFile)('bash', ['-c', script, from, to], { maxBuffer: Infinity }).catch((error: unknown) => {
    throw new SetupError(`${from} could not be copied: ${String(error).trim().split('\n').slice(-3).join(' ')}`);
  });
}

/** `remit backup`. It works beside a running server. */
export async function backUp(config: Config, given: string): Promise<{ backup: string }> {
  const [folder, apps] = [resolve(given), join(config.dataDir, APPS)];
  if (!isEmpty(folder)) throw new SetupError(`${folder} is not empty. Name a new folder.`);
  if (!relative(config.dataDir, folder).startsWith('..'))
    throw new SetupError('Name a folder outside the data directory.');
  if (!config.hasRole('runner')) throw new SetupError("Run this on the runner's machine, which has the apps.");
  if (config.settings.DATABASE_URL === undefined && isEmpty(config.dataDir)) {
    throw new SetupError(`There is nothing in ${config.dataDir}. Set REMIT_DATA_DIR as the server has it.`);
  }

  // The database goes first, so that every commit, bundle and backup that it names is among the files. It is dumped
  // before the application opens and migrates it, so that the release that wrote it can still restore it.
  await withPostgres(config, async (endpoint) => {
    if ((await inspect(endpoint)).empty)
      throw new SetupError('The database is empty. Set DATABASE_URL as the server has it.');
    await checkMasterKey(config, endpoint);
    mkdirSync(folder, { recursive: true });
    chmodSync(folder, 0o700);
    await dump(endpoint, join(folder, DATABASE));
  });

  return withInstance(config, async (app) => {
    const promoted = await app.get(Database).instance('SELECT FROM live_databases() LIMIT 1');
    if (promoted.length > 0 && (!existsSync(apps) || homesIn(apps).length === 0))
      throw new SetupError(`The apps are not in ${apps}. Set REMIT_DATA_DIR as the runner has it.`);
    await app.get(Operator).act('backup', null, () => Promise.resolve());
    if (existsSync(apps)) {
      await copyTree(apps, join(folder, APPS));
      // A branch that moved during the first pass may name objects that were written behind it.
      await copyTree(apps, join(folder, APPS));
      await snapshotLiveDatabases(() => app.select(SandboxModule).get(Toolchain).open(), apps, join(folder, APPS));
    }
    const key = readMasterKey(config);
    writeFileSync(join(folder, KEY), key.toString('base64'), { mode: 0o600 });
    await promisify(execFile)('sync', ['--file-system', folder]);
    const seal = { version: VERSION, at: new Date(), master_key_id: masterKeyId(key) };
    writeFileSync(join(folder, SEAL), JSON.stringify(seal), { flush: true });
    return { backup: folder };
  });
}

function keyFor(config: Config, folder: string): Buffer {
  const { REMIT_MASTER_KEY } = config.settings;
  const kept = existsSync(join(folder, KEY)) ? readFileSync(join(folder, KEY), 'utf8') : undefined;
  const [key, other] = [REMIT_MASTER_KEY, kept].flatMap((text) =>
    text === undefined ? [] : [Buffer.from(text, 'base64')],
  );
  if (!key) throw new SetupError(`The backup has no ${KEY}. Put it back, or set REMIT_MASTER_KEY.`);
  if (other && !other.equals(key)) throw new SetupError(`REMIT_MASTER_KEY is not the backup's ${KEY}.`);
  const seal = JSON.parse(readFileSync(join(folder, SEAL), 'utf8')) as { master_key_id?: string };
  if ((seal.master_key_id ?? masterKeyId(key)) !== masterKeyId(key))
    throw new SetupError(
      `This is not the master key that the backup was made with. Give that one. If it is lost, delete master_key_id from ${SEAL}: all but the secrets will open.`,
    );
  return key;
}

/** `remit restore`. It overwrites nothing: the data directory and the database have to be empty. */
export async function restore(config: Config, given: string): Promise<{ restored: string }> {
  const [folder, { dataDir }] = [resolve(given), config];
  if (!existsSync(join(folder, SEAL))) throw new SetupError(`${folder} is not a finished backup: it has no ${SEAL}.`);
  if (!isEmpty(dataDir)) throw new SetupError(`${dataDir} is not empty. Set REMIT_DATA_DIR to a new folder.`);
  const key = keyFor(config, folder);
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });

  await withPostgres(config, async (endpoint) => {
    if (!(await inspect(endpoint)).empty)
      throw new SetupError('The database is not empty. Set DATABASE_URL to a new one.');
    if (existsSync(join(folder, APPS))) await copyTree(join(folder, APPS), join(dataDir, APPS));
    if (config.settings.REMIT_MASTER_KEY === undefined) storeMasterKey(config, key);
    await load(endpoint, join(folder, DATABASE));
  });
  await withInstance(config, (app) => app.get(Operator).act('restore', null, () => Promise.resolve()));
  return { restored: dataDir };
}
