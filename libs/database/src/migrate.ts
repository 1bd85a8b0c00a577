import { SetupError } from '@remit/platform';
import { DataSource, getMetadataArgsStorage, MigrationExecutor, type MigrationInterface } from 'typeorm';
import type { Endpoint } from './endpoint.js';

export type Migration = new () => MigrationInterface;

/**
 * Brings the schema up to date, and returns the entities' metadata with the owner's connections closed:
 * from here on TypeORM can only speak through a workspace's session.
 */
export async function migrate(endpoint: Endpoint, migrations: readonly Migration[]): Promise<DataSource> {
  const source = new DataSource({
    type: 'postgres',
    extra: { ...endpoint.owner, connectionTimeoutMillis: 10_000 },
    entities: getMetadataArgsStorage().tables.map((table) => table.target),
    migrations: [...migrations],
    migrationsTableName: 'migration',
    installExtensions: false,
  });
  await source.initialize().catch((error: unknown) => {
    throw new SetupError(`Cannot open the database: ${String(error)}. Check DATABASE_URL, and that PostgreSQL runs.`);
  });
  try {
    // Replicas that start together take turns. The lock ends with its connection.
    await source.createQueryRunner().query(`SELECT pg_advisory_lock(hashtextextended('remit migrations', 0))`);
    const applied = await new MigrationExecutor(source).getExecutedMigrations();
    if (applied.some(({ name }) => !migrations.some((known) => known.name === name)))
      throw new SetupError('A newer release of Remit has used this database. Run that release, or a later one.');
    await source.runMigrations({ transaction: 'all' });
  } finally {
    await source.destroy();
  }
  return source;
}
