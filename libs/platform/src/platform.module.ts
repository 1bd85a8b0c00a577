import { Module, type DynamicModule } from '@nestjs/common';
import { Config } from './config.js';
import { Keyring } from './keyring.js';
import { Mailer } from './mailer.js';

@Module({})
export class PlatformModule {
  static with(config: Config): DynamicModule {
    return {
      module: PlatformModule,
      global: true,
      providers: [{ provide: Config, useValue: config }, Keyring, Mailer],
      exports: [Config, Keyring, Mailer],
    };
  }
}
