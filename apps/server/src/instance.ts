import type { Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { EmbeddedPostgres, Endpoint } from '@remit/database';
import { Background } from '@remit/pipeline';
import type { Config } from '@remit/platform';
import { configureHttp } from '@remit/transport';
import { AppModule, FAMILIES } from './app.module.js';

/** Opens the database and the application, does the work, and closes whatever it opened. */
export async function withInstance<Result>(
  config: Config,
  work: (app: NestExpressApplication) => Promise<Result>,
  families: readonly Type[] = FAMILIES,
): Promise<Result> {
  const url = config.settings.DATABASE_URL;
  const postgres = url === undefined ? new EmbeddedPostgres(config.dataDir) : { endpoint: Endpoint.of(url) };
  const embedded = postgres instanceof EmbeddedPostgres ? postgres : undefined;
  let app: NestExpressApplication | undefined;
  try {
    await embedded?.start();
    app = await NestFactory.create<NestExpressApplication>(AppModule.with(config, postgres.endpoint, families), {
      logger: false,
      abortOnError: false,
      bodyParser: false,
      forceCloseConnections: true,
    });
    app.useLogger(['warn', 'error', 'fatal']);
    configureHttp(app, config);
    await app.init();
    await app.get(Background).keepHouse();
    return await work(app);
  } finally {
    await app?.close();
    await embedded?.stop();
  }
}
