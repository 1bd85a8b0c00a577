import { Module } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import { ConsoleController } from './console/console.controller.js';
import { FailureFilter } from './http/failure.filter.js';
import { HealthController } from './http/health.controller.js';
import { McpServers } from './mcp/mcp-servers.js';
import { McpController } from './mcp/mcp.controller.js';
import { LiveController } from './rest/live.controller.js';
import { RestController } from './rest/rest.controller.js';
import { Streams } from './streams.js';

@Module({
  // Routes match in this order, and the console takes whatever is left.
  controllers: [McpController, LiveController, RestController, HealthController, ConsoleController],
  providers: [McpServers, Streams, { provide: APP_FILTER, useClass: FailureFilter }],
  exports: [Streams],
})
export class TransportModule {}
