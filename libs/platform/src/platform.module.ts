import { Module, type DynamicModule } from '@nestjs/common';
import { Config } from './config.js';
import { Egress } from './egress/egress.js';
import { Mailer } from './mailer.js';
import { RateLimits } from './rate-limits.js';
import { Sealing } from './sealing.js';

const services = [Egress, Mailer, RateLimits, Sealing];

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
