import { asOwner, type Endpoint } from '@remit/database';
import { hasMasterKey, masterKeyId, readMasterKey, SetupError, type Config } from '@remit/platform';

/**
 * A server may start with a new master key, since the old one may be lost. A command may not: run from a shell that
 * lacks the server's settings, it would back up a key that opens nothing, or seal the audit trail with another one.
 */
export async function checkMasterKey(config: Config, endpoint: Endpoint): Promise<void> {
  const known = await asOwner(endpoint, async (owner) => {
    if ((await owner.query(`SELECT WHERE to_regclass('instance_key') IS NULL`)).rowCount) return [];
    return (await owner.query<{ master: string }>('SELECT master FROM instance_key WHERE wrapped IS NOT NULL')).rows;
  });
  const own = hasMasterKey(config) ? masterKeyId(readMasterKey(config)) : undefined;
  if (known.length === 0 || known.some(({ master }) => master === own)) return;
  throw new SetupError(
    'The master key is missing, or is not that of the database. Set REMIT_MASTER_KEY and REMIT_DATA_DIR as the server has them.',
  );
}
