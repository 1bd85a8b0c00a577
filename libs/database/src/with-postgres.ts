import type { Config } from '@remit/platform';
import { EmbeddedPostgres } from './embedded/embedded-postgres.js';
import { Endpoint } from './endpoint.js';

/** Does the work with the configured PostgreSQL. An embedded one is started, and stopped again, unless it runs already. */
export async function withPostgres<Result>(
  config: Config,
  work: (endpoint: Endpoint) => Promise<Result>,
): Promise<Result> {
  const url = config.settings.DATABASE_URL;
  if (url !== undefined) return work(Endpoint.of(url));
  const embedded = new EmbeddedPostgres(config.dataDir);
  try {
    await embedded.start();
    return await work(embedded.endpoint);
  } finally {
    await embedded.stop();
  }
}
