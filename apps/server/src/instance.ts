import { ConsoleLogger, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { withPostgres, type Endpoint } from '@remit/database';
import { Background } from '@remit/pipeline';
import type { Config } from '@remit/platform';
import { configureHttp, HttpAdapter } from '@remit/transport';
import { AppModule, FAMILIES } from './app.module.js';
import { checkMasterKey } from './known-key.js';

type Work<Result> = (app: NestExpressApplication) => Promise<Result>;

async function withApplication<Result>(
  config: Config,
  endpoint: Endpoint,
  work: Work<Result>,
  families: readonly Type[],
): Promise<Result> {
  const root = AppModule.with(config, endpoint, families);
  const app = await NestFactory.create<NestExpressApplication>(root, new HttpAdapter(), {
    logger: false,
    abortOnError: false,
    bodyParser: false,
  });
  try {
    // A person reads a terminal, and a program anything else.
    app.useLogger(new ConsoleLogger({ json: !process.stderr.isTTY, logLevels: ['warn', 'error', 'fatal'] }));
    configureHttp(app, config);
    await app.init();
    await app.get(Background).keepHouse();
    return await work(app);
  } finally {
    await app.close();
  }
}

/** Opens the database and the application, does the work, and closes whatever it opened. */
export function withInstance<Result>(
  config: Config,
  work: Work<Result>,
  families: readonly Type[] = FAMILIES,
): Promise<Result> {
  return withPostgres(config, (endpoint) => withApplication(config, endpoint, work, families));
}

/** The same for a command, which has to have the server's master key. */
export function withKnownInstance<Result>(config: Config, work: Work<Result>): Promise<Result> {
  return withPostgres(config, async (endpoint) => {
    await checkMasterKey(config, endpoint);
    return withApplication(config, endpoint, work, FAMILIES);
  });
}
