import { Module, type DynamicModule } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import { ConsoleController } from './console/console.controller.js';
import { FailureFilter } from './http/failure.filter.js';
import { HealthController } from './http/health.controller.js';
import { MCP_CONTROLLERS, MCP_PROVIDERS } from './mcp/index.js';
import { Surface } from './mcp/surface.js';
import { LiveController } from './rest/live.controller.js';
import { RestController } from './rest/rest.controller.js';
import { Streams } from './streams.js';

@Module({
  // Routes match in this order, and the console takes whatever is left.
  controllers: [...MCP_CONTROLLERS, LiveController, RestController, HealthController, ConsoleController],
  providers: [...MCP_PROVIDERS, Streams, { provide: APP_FILTER, useClass: FailureFilter }],
  exports: [Streams],
})
export class TransportModule {
  static with(surface: Surface): DynamicModule {
    return { module: TransportModule, providers: [{ provide: Surface, useValue: surface }] };
  }
}
