import { isIPv6 } from 'node:net';
import { ConsoleLogger } from '@nestjs/common';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { Database } from '@remit/database';
import { Authenticator, hashOf, type Caller } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import { Background } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { Stdio } from '@remit/transport';
import type { Command } from 'commander';
import { Administration } from './administration.js';
import { withKnownInstance } from './instance.js';

const CLIENT = { name: 'remit stdio', days: 90 };

/** Standard output belongs to the protocol. */
class StandardErrorLogger extends ConsoleLogger {
  protected override printMessages(messages: unknown[]): void {
    console.error(...messages);
  }
}

/** One grant serves every run, so that idempotency keys and held calls outlive a restart of the client. */
async function grantFor(app: NestExpressApplication, slug: string, email: string): Promise<Caller> {
  const [database, authenticator] = [app.get(Database), app.get(Authenticator)];
  const [found] = await database.instance<{ id: string | null }>('SELECT workspace_id_of($1) AS id', [slug]);
  const db = found?.id ? database.reader(found.id) : undefined;
  if (!db || !(await db.first('SELECT FROM workspace WHERE development'))) {
    throw new Refusal(
      'forbidden',
      `remit stdio serves only a development workspace, which ${slug} is not. Connect to /mcp.`,
    );
  }
  const earlier = await db.rows<{ id: string; person_id: string }>(
    `SELECT g.id, g.person_id FROM grant_seat s JOIN access_grant g ON g.id = s.id JOIN person p ON p.id = g.person_id
     WHERE g.name = $1 AND p.email = lower($2) AND NOT s.revoked ORDER BY g.id DESC LIMIT 1`,
    [CLIENT.name, email],
  );
  const known = earlier[0] && (await authenticator.again(earlier[0].person_id, earlier[0].id));
  if (known?.seats.length === 1) return known;
  const { token } = await app.get(Administration).createToken(slug, email, CLIENT);
  const caller = await authenticator.byCredential(hashOf('token', token));
  if (!caller) throw new Refusal('forbidden', `${email} cannot connect a client to ${slug}.`);
  return caller;
}

/** Only one process can have the apps, so beside a server this one passes their calls on to it. */
async function configBesideServer(): Promise<Config> {
  const config = new Config(process.env);
  const { REMIT_HOST, PORT } = config.settings;
  const server = `http://${isIPv6(REMIT_HOST) ? `[${REMIT_HOST}]` : REMIT_HOST}:${PORT}`;
  const health = await fetch(`${server}/health`, { signal: AbortSignal.timeout(2000) }).catch(() => undefined);
  return health?.ok ? new Config({ REMIT_RUNNER_URL: server, ...process.env, REMIT_ROLES: 'api,worker' }) : config;
}

async function serveStdio(slug: string, { as, tools }: { as?: string; tools?: string }): Promise<void> {
  const config = await configBesideServer();
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
  process.stdin.once('end', () => stop.abort());

  await withKnownInstance(config, async (app) => {
    app.useLogger(new StandardErrorLogger({ logLevels: ['warn', 'error', 'fatal'] }));
    const { person, grant } = await grantFor(app, slug, as ?? config.settings.REMIT_OWNER_EMAIL);
    const caller = async (): Promise<Caller> =>
      (await app.get(Authenticator).again(person.id, grant?.id ?? null)) ??
      Promise.reject(new Refusal('forbidden', 'This connection was revoked.'));
    await app.get(Background).start();
    await app
      .get(Stdio)
      .serve(caller, tools, stop.signal)
      .finally(() => app.get(Background).stop());
  });
}

export function addStdioCommand(remit: Command): void {
  remit
    .command('stdio')
    .description('serve MCP on standard input and output, for a development workspace')
    .argument('[slug]', 'the workspace', 'development')
    .option('--as <email>', 'the member to act for (default: REMIT_OWNER_EMAIL)')
    .option('--tools <list>', 'core, or families, as in /mcp?tools=')
    .action(serveStdio);
}
