import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from './config.js';
import { Keyring } from './keyring.js';

const fileOf = ({ dataDir }: Config): string => join(dataDir, 'master.key');

function draft(config: Config, key: Buffer): string {
  mkdirSync(config.dataDir, { recursive: true, mode: 0o700 });
  const file = `${fileOf(config)}.${process.pid}`;
  writeFileSync(file, key.toString('base64'), { mode: 0o600, flush: true });
  return file;
}

export const hasMasterKey = (config: Config): boolean =>
  config.settings.REMIT_MASTER_KEY !== undefined || existsSync(fileOf(config));

/** Tells one master key from another, and gives nothing of it away. */
export const masterKeyId = (key: Buffer): string => new Keyring(key).derive('master key id').toString('hex');

/** The one key that is never in the database: the setting, or else a file that the first start makes. */
export function readMasterKey(config: Config): Buffer {
  const given = config.settings.REMIT_MASTER_KEY;
  const file = fileOf(config);
  if (!hasMasterKey(config)) {
    // A link appears whole and never replaces a file, so two first starts agree on one key.
    const first = draft(config, randomBytes(32));
    try {
      linkSync(first, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(first);
    }
  }
  return Buffer.from(given ?? readFileSync(file, 'utf8'), 'base64');
}

export function storeMasterKey(config: Config, key: Buffer): void {
  renameSync(draft(config, key), fileOf(config));
}
