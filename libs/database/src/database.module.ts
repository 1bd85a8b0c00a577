import { Module, type DynamicModule } from '@nestjs/common';
import { Keyring } from '@remit/platform';
import { Database } from './database.js';
import { Endpoint } from './endpoint.js';
import { InstanceKey } from './instance-key.js';
import { Leases } from './leases.js';
import { migrate, type Migration } from './migrate.js';
import { Signals } from './signals.js';
import { VersionStore } from './version-store.js';

@Module({})
export class DatabaseModule {
  static with(endpoint: Endpoint, migrations: readonly Migration[]): DynamicModule {
    return {
      module: DatabaseModule,
      global: true,
      providers: [
        { provide: Endpoint, useValue: endpoint },
        { provide: Database, useFactory: async () => new Database(endpoint, await migrate(endpoint, migrations)) },
        InstanceKey,
        {
          provide: Keyring,
          inject: [InstanceKey],
          useFactory: async (key: InstanceKey) => new Keyring(await key.open()),
        },
        Leases,
        Signals,
        VersionStore,
      ],
      exports: [Endpoint, Database, InstanceKey, Keyring, Leases, Signals, VersionStore],
    };
  }
}
