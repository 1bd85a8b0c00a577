import { execFileSync } from 'node:child_process';
import type { Installed, Program } from '@remit/platform';

const OLDEST_MAJOR = 15;

function majorOf({ path, env }: Installed): number {
  const banner = execFileSync(path, ['--version'], { encoding: 'utf8', env: { ...process.env, ...env } });
  return Number(/\d+/.exec(banner)?.[0]);
}

/** PostgreSQL's server. A cluster that exists opens only with the major version that made it. */
export function postgresProgram(major?: number): Program {
  return {
    title: `PostgreSQL ${major ?? `${OLDEST_MAJOR} or later`}`,
    command: 'postgres',
    folders: ['usr/lib/postgresql/*/bin'],
    debian: [major === undefined ? 'postgresql' : `postgresql-${major}`],
    startsService: true,
    conda: major === undefined ? 'postgresql' : `postgresql=${major}`,
    accepts: (found) => (major === undefined ? majorOf(found) >= OLDEST_MAJOR : majorOf(found) === major),
  };
}
