import { Module, type DynamicModule } from '@nestjs/common';
import { Config } from './config.js';
import { GuardedFetch } from './egress/guarded-fetch.js';
import { Keyring } from './keyring.js';
import { Mailer } from './mailer.js';
import { RateLimits } from './rate-limits.js';

const services = [GuardedFetch, Keyring, Mailer, RateLimits];

@Module({})
export class PlatformModule {
  static with(config: Config): DynamicModule {
    return {
      module: PlatformModule,
      global: true,
      providers: [{ provide: Config, useValue: config }, ...services],
      exports: [Config, ...services],
    };
  }
}
