import type { Program } from '@remit/platform';

const OLDEST_MAJOR = 15;

/** PostgreSQL's server. A cluster that exists opens only with the major version that made it. */
export function postgresProgram(major?: number): Program {
  return {
    title: `PostgreSQL ${major ?? `${OLDEST_MAJOR} or later`}`,
    command: 'postgres',
    folders: ['usr/lib/postgresql/*/bin'],
    debian: [major === undefined ? 'postgresql' : `postgresql-${major}`],
    startsService: true,
    conda: major === undefined ? 'postgresql' : `postgresql=${major}`,
    accepts: (found) => (major === undefined ? found >= OLDEST_MAJOR : found === major),
  };
}
