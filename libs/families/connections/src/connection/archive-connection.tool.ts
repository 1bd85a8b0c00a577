import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ConnectionSummary, EXAMPLE_CONNECTION, OfConnection, summaryOf } from './connection.shapes.js';
import { checkNotAnApp, Connections } from './connections.js';

@Tool({
  name: 'connection_archive',
  summary: 'Archive a connection. Its operations go out of use, and its secrets are erased.',
  effect: 'execute',
  level: 'ask',
  permission: 'connections:manage',
  input: OfConnection,
  output: ConnectionSummary,
  refuses: ['not_found', 'an_app'],
  example: EXAMPLE_CONNECTION,
})
export class ArchiveConnectionTool implements Handler<OfConnection, ConnectionSummary> {
  constructor(private readonly connections: Connections) {}

  async run(input: OfConnection, call: Call): Promise<ConnectionSummary> {
    const connection = await this.connections.find(call, input.connection);
    checkNotAnApp(connection);
    await this.connections.lock(call.tx, connection.name, connection);
    await this.connections.archive(call, connection);
    return summaryOf(connection);
  }
}
