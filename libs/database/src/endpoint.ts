import type { ClientConfig } from 'pg';

type Address = Pick<ClientConfig, 'connectionString' | 'options' | 'host' | 'port' | 'database' | 'user'> & {
  ssl?: false;
};

/** The role that serves calls. It owns nothing, so it can neither bypass nor disable row-level security. */
export const APP_ROLE = 'remit_app';

/** How to reach PostgreSQL. */
export class Endpoint {
  /**
   * @param owner For migrations and the job queue.
   * @param app For everything else.
   */
  constructor(
    readonly owner: Address,
    readonly app: Address,
  ) {}

  static of(databaseUrl: string): Endpoint {
    // Options in the URL would replace ours, and with them the role.
    const url = new URL(databaseUrl);
    const options = url.searchParams.get('options') ?? '';
    url.searchParams.delete('options');
    return new Endpoint(
      { connectionString: url.href, options },
      { connectionString: url.href, options: `${options} -c role=${APP_ROLE}` },
    );
  }
}
