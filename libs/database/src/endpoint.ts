import { SetupError } from '@remit/platform';
import type { ClientConfig } from 'pg';
import { parseIntoClientConfig } from 'pg-connection-string';

/** The role that serves calls. It owns nothing, so it can neither bypass nor disable row-level security. */
export const APP_ROLE = 'remit_app';

/** How to reach PostgreSQL. */
export class Endpoint {
  /**
   * @param owner For migrations and the job queue.
   * @param app For everything else.
   */
  constructor(
    readonly owner: Pick<ClientConfig, 'connectionString' | 'host' | 'port' | 'database' | 'user'>,
    readonly app: ClientConfig,
  ) {}

  static of(connectionString: string): Endpoint {
    try {
      // Given as a string, the URL's own options would replace ours, and with them the role.
      const given = parseIntoClientConfig(connectionString);
      return new Endpoint({ connectionString }, { ...given, options: `${given.options ?? ''} -c role=${APP_ROLE}` });
    } catch (error) {
      throw new SetupError(`Bad setting: DATABASE_URL cannot be read (${String(error)}).`);
    }
  }
}
