import { setTimeout as sleep } from 'node:timers/promises';
import { Logger, type Type } from '@nestjs/common';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { Background } from '@remit/pipeline';
import { SetupError, type Config } from '@remit/platform';
import { Streams } from '@remit/transport';
import { Expiry } from '@remit/workspaces';
import { Administration } from './administration.js';
import { withInstance } from './instance.js';
import { Telemetry } from './telemetry/telemetry.js';

/** How long calls and execs in progress get to finish. An exec that does not is taken up by the next worker. */
const GRACE_MS = 10_000;

/** Longer than load balancers and clients keep an idle connection, so that they close it first. */
const KEEP_ALIVE_MS = 75_000;

function stopSignal(): Promise<void> {
  // The listeners stay: under npm, one Ctrl-C arrives twice.
  return new Promise((resolve) => ['SIGINT', 'SIGTERM', 'SIGHUP'].forEach((signal) => process.on(signal, resolve)));
}

async function listen(app: NestExpressApplication, { settings: { PORT, REMIT_HOST } }: Config): Promise<void> {
  app.getHttpServer().keepAliveTimeout = KEEP_ALIVE_MS;
  await app.listen(PORT, REMIT_HOST).catch((error: unknown) => {
    throw new SetupError(`Cannot serve on ${REMIT_HOST}:${PORT} (${String(error)}). Stop what uses it, or set PORT.`);
  });
}

function greeting({ publicUrl, dataDir, settings }: Config, link: string | undefined): string {
  const command = process.env.npm_lifecycle_event === 'start' ? 'npm run -s remit --' : 'remit';
  const signIn = link
    ? `Sign in as ${settings.REMIT_OWNER_EMAIL} with this link, which works once:\n\n  ${link}\n`
    : `For a sign-in link, run: ${command} sign-in-link <email>`;
  return `Remit is serving at ${publicUrl} with its data in ${dataDir}\n${signIn}`;
}

async function drain(app: NestExpressApplication): Promise<void> {
  const server = app.getHttpServer();
  const closed = new Promise((resolve) => server.close(resolve));
  // A connection that its client keeps busy would otherwise stay open for the whole grace.
  server.prependListener('request', (_, response) => response.setHeader('connection', 'close'));
  const closeIdle = setInterval(() => server.closeIdleConnections(), 20);
  app.get(Streams).endAll();
  const finished = Promise.all([closed, app.get(Background).stop()]);
  if (!(await Promise.race([finished, sleep(GRACE_MS, false, { ref: false })]))) {
    Logger.warn(`Stopping with work unfinished after ${GRACE_MS / 1000} s.`, 'Server');
  }
  clearInterval(closeIdle);
}

/** Serves until the process is told to stop. */
export function serve(config: Config, families?: readonly Type[]): Promise<void> {
  const stopped = stopSignal();
  const work = async (app: NestExpressApplication): Promise<void> => {
    try {
      await app.get(Telemetry).start();
      await app.get(Background).start();
      if (config.hasRole('worker')) app.get(Expiry).watch();
      if (config.hasRole('api')) {
        const link = await app.get(Administration).welcome(config.settings.REMIT_OWNER_EMAIL);
        await listen(app, config);
        console.log(greeting(config, link));
      } else {
        console.log('Remit is working on its queue.');
      }
      await stopped;
    } finally {
      await drain(app);
    }
  };
  return withInstance(config, work, families);
}
