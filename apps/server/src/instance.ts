import { ConsoleLogger, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { withPostgres } from '@remit/database';
import { Background } from '@remit/pipeline';
import type { Config } from '@remit/platform';
import { configureHttp, HttpAdapter } from '@remit/transport';
import { AppModule, FAMILIES } from './app.module.js';

/** Opens the database and the application, does the work, and closes whatever it opened. */
export function withInstance<Result>(
  config: Config,
  work: (app: NestExpressApplication) => Promise<Result>,
  families: readonly Type[] = FAMILIES,
): Promise<Result> {
  return withPostgres(config, async (endpoint) => {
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
  });
}
