import { Module, type DynamicModule, type Type } from '@nestjs/common';
import { AppsModule } from '@remit/apps';
import { ArtifactsModule } from '@remit/artifacts';
import { BillingModule } from '@remit/billing';
import { ConnectionsModule } from '@remit/connections';
import { DatabaseModule, type Endpoint } from '@remit/database';
import { EgressModule } from '@remit/egress';
import { GovernanceModule } from '@remit/governance';
import { IdentityModule } from '@remit/identity';
import { ObjectsModule } from '@remit/objects';
import { OperatorsModule } from '@remit/operators';
import { PipelineModule } from '@remit/pipeline';
import { PlatformModule, type Config } from '@remit/platform';
import { SolutionsModule } from '@remit/solutions';
import { SupportModule } from '@remit/support';
import { TransportModule } from '@remit/transport';
import { WorkspacesModule } from '@remit/workspaces';
import { migrations } from '../../../migrations/index.js';
import { Administration } from './administration.js';
import { RelayController } from './relay.controller.js';
import { SURFACE } from './surface/surface.js';
import { Telemetry } from './telemetry/telemetry.js';

export const FAMILIES: readonly Type[] = [
  WorkspacesModule,
  GovernanceModule,
  ObjectsModule,
  AppsModule,
  ConnectionsModule,
  SolutionsModule,
  ArtifactsModule,
  BillingModule,
  SupportModule,
  OperatorsModule,
];

@Module({})
export class AppModule {
  static with(config: Config, endpoint: Endpoint, families: readonly Type[]): DynamicModule {
    return {
      module: AppModule,
      imports: [
        PlatformModule.with(config),
        DatabaseModule.with(endpoint, migrations),
        IdentityModule,
        PipelineModule,
        EgressModule,
        ...families,
        TransportModule.with(SURFACE),
      ],
      controllers: config.hasRole('runner') ? [RelayController] : [],
      providers: [Administration, Telemetry],
    };
  }
}
