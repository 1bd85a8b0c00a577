import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Refusal } from '@remit/kernel';
import { Config, Keyring, masterKeyId, readMasterKey, SetupError, storeMasterKey } from '@remit/platform';
import { Database } from './database.js';
import type { Transaction } from './transaction.js';

const PURPOSE = 'instance key';

/**
 * Every other key derives from the instance's key, which is stored only wrapped by the master key. So a rotation
 * changes one row, and servers that are running need not know of it.
 */
@Injectable()
export class InstanceKey {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
  ) {}

  /** An unknown master key gets an instance key of its own. The old one stays, in case its master key turns up. */
  async open(master = readMasterKey(this.config)): Promise<Buffer> {
    const [added] = await this.wrapUnder(master, randomBytes(32));
    if (added?.others) {
      // Nest's logger is off until the application is built.
      console.warn(
        'This master key is new to the database, so stored secrets will not open. Put the old key back, or set them again.',
      );
    }
    const [found] = await this.database.instance<{ wrapped: Buffer | null }>(
      'SELECT wrapped FROM instance_key WHERE master = $1',
      [masterKeyId(master)],
    );
    if (!found?.wrapped) throw new SetupError('This master key was replaced by a rotation. Use the new one.');
    return new Keyring(master).unwrap(found.wrapped, PURPOSE);
  }

  /** The old key works until the transaction commits, and the new one from before it is stored: no crash loses both. */
  async rotate(tx: Transaction): Promise<void> {
    const { REMIT_MASTER_KEY, REMIT_NEW_MASTER_KEY } = this.config.settings;
    if (REMIT_MASTER_KEY !== undefined && REMIT_NEW_MASTER_KEY === undefined) {
      throw new Refusal(
        'invalid',
        'Set REMIT_NEW_MASTER_KEY to the new key, such as the output of: openssl rand -base64 32',
      );
    }
    await tx.rows(`SELECT pg_advisory_xact_lock(hashtextextended('remit master key', 0))`);
    const old = readMasterKey(this.config);
    const next = REMIT_NEW_MASTER_KEY === undefined ? randomBytes(32) : Buffer.from(REMIT_NEW_MASTER_KEY, 'base64');
    const key = await this.open(old);
    await this.wrapUnder(next, key);
    if (next.equals(old) || !(await this.open(next)).equals(key)) {
      throw new Refusal('invalid', 'REMIT_NEW_MASTER_KEY has been used with this database before. Make a new one.');
    }
    if (REMIT_MASTER_KEY === undefined) storeMasterKey(this.config, next);
    tx.send('UPDATE instance_key SET wrapped = NULL WHERE master = $1', [masterKeyId(old)]);
  }

  private wrapUnder(master: Buffer, key: Buffer): Promise<{ others: boolean }[]> {
    return this.database.instance(
      `INSERT INTO instance_key VALUES ($1, $2) ON CONFLICT DO NOTHING
       RETURNING EXISTS (SELECT FROM instance_key other WHERE other.master <> $1) AS others`,
      [masterKeyId(master), new Keyring(master).wrap(key, PURPOSE)],
    );
  }
}
