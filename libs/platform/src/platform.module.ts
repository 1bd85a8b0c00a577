import { Module, type DynamicModule } from '@nestjs/common';
import { Config } from './config.js';
import { Keyring } from './keyring.js';

@Module({})
export class PlatformModule {
  static with(config: Config): DynamicModule {
    return {
      module: PlatformModule,
      global: true,
      providers: [{ provide: Config, useValue: config }, Keyring],
      exports: [Config, Keyring],
    };
  }
}
