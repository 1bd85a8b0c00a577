import { existsSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Plans, StripeApi } from '@remit/billing';
import { inspect, postgresProgram, withPostgres } from '@remit/database';
import { Config, locate, Mailer, ObjectStore } from '@remit/platform';
import { locatePrograms, Toolchain } from '@remit/sandbox';
import { Redis } from 'ioredis';
import { checkMasterKey } from './known-key.js';

const LEAST_FREE_GB = 2;

interface Finding {
  readonly check: string;
  readonly ok: boolean;
  readonly detail: string;
}

function must(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Error(otherwise);
}

/** Each returns what it found, or throws what is wrong. None installs, migrates or changes anything. */
const CHECKS: Record<string, (config: Config) => string | Promise<string>> = {
  'data directory': ({ dataDir }) => {
    if (!existsSync(dataDir)) return `The first start makes ${dataDir}.`;
    const { bavail, bsize } = statfsSync(dataDir);
    const free = (bavail * bsize) / 2 ** 30;
    must((statSync(dataDir).mode & 0o077) === 0, `Other users can enter ${dataDir}. Run: chmod 700 ${dataDir}`);
    must(free >= LEAST_FREE_GB, `${dataDir} has only ${free.toFixed(1)} GB free.`);
    return `${dataDir} has ${free.toFixed(0)} GB free.`;
  },

  database: async (config) => {
    if (config.settings.DATABASE_URL === undefined && !existsSync(join(config.dataDir, 'postgres/data'))) {
      return `The first start ${locate(postgresProgram()) ? '' : 'installs PostgreSQL and '}makes an embedded one.`;
    }
    const { major } = await withPostgres(config, (endpoint) =>
      checkMasterKey(config, endpoint).then(() => inspect(endpoint)),
    );
    must(postgresProgram().accepts?.(major, 0), `PostgreSQL ${major} is too old. Remit needs 15 or later.`);
    return `PostgreSQL ${major} answers.`;
  },

  queue: async ({ settings: { REDIS_URL } }) => {
    if (REDIS_URL === undefined) return 'It is in PostgreSQL.';
    const redis = new Redis(REDIS_URL, { lazyConnect: true, retryStrategy: () => null }).on('error', () => undefined);
    const answers = await redis.connect().then(
      () => redis.ping(),
      () => undefined,
    );
    redis.disconnect();
    must(answers, 'Redis does not answer at REDIS_URL.');
    return 'Redis answers.';
  },

  storage: async ({ settings }) => {
    const store = ObjectStore.of(settings);
    if (!store) return "Apps are only on the runner's disk, since REMIT_S3_URL is not set.";
    await store.list('backups/').next();
    return `${store.url} answers.`;
  },

  mail: async (config) => {
    if (config.settings.SMTP_URL === undefined) return 'It is printed on the terminal, since SMTP_URL is not set.';
    await new Mailer(config).verify();
    return 'The mail server accepts Remit.';
  },

  address: ({ publicUrl, settings: { REMIT_HOST, REMIT_PUBLIC_URL } }) => {
    const local = ['127.0.0.1', '::1', 'localhost'].includes(REMIT_HOST);
    must(
      local || REMIT_PUBLIC_URL !== undefined,
      `It binds ${REMIT_HOST}, and its links name localhost. Set REMIT_PUBLIC_URL.`,
    );
    const { protocol, hostname } = new URL(publicUrl);
    must(
      protocol === 'https:' || hostname === 'localhost',
      `Tokens would travel to ${publicUrl} in the clear. Use https.`,
    );
    return `People and clients reach it at ${publicUrl}.`;
  },

  sandboxes: async () => {
    if (!locatePrograms()) return 'The first app or script installs what they need.';
    const { litestream } = await new Toolchain().open();
    return `bubblewrap confines them. Apps are restored to ${litestream ? 'any second' : 'a backup, for want of Litestream'}.`;
  },

  billing: (config) =>
    `The plans are ${new Plans(config).names.join(', ')}. Cards are ${new StripeApi(config).configured ? '' : 'not '}taken.`,
};

async function findingOf(check: string, look: () => string | Promise<string>): Promise<Finding> {
  try {
    return { check, ok: true, detail: await look() };
  } catch (error) {
    return { check, ok: false, detail: error instanceof Error ? error.message : String(error) };
  }
}

/** `remit doctor`. Returns whether all is well. */
export async function doctor(config: Config, json: boolean): Promise<boolean> {
  const findings: Finding[] = [];
  for (const [check, look] of Object.entries(CHECKS)) findings.push(await findingOf(check, () => look(config)));
  const lines = findings.map(({ check, ok, detail }) => `${ok ? 'ok  ' : 'FAIL'} ${check.padEnd(15)}${detail}`);
  console.log(json ? JSON.stringify(findings) : lines.join('\n'));
  return findings.every(({ ok }) => ok);
}
