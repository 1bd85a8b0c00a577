import { PageOf, pageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ConnectionSummary, summaryOf } from './connection.shapes.js';
import { Connections } from './connections.js';

class ConnectionPage extends PageOf(ConnectionSummary) {}

@Tool({
  name: 'connection_search',
  summary: 'List the connections to other services and to apps. Find their operations with tool_search.',
  effect: 'read',
  level: 'allow',
  permission: 'operations:call',
  input: Search,
  output: ConnectionPage,
  refuses: [],
  example: {},
})
export class SearchConnectionsTool implements Handler<Search, ConnectionPage> {
  constructor(private readonly connections: Connections) {}

  async run(search: Search, call: Call): Promise<ConnectionPage> {
    const all = (await this.connections.open(call)).map(summaryOf);
    return pageOf(all, search, ({ name, kind, base_url }) => `${name} ${kind} ${base_url}`);
  }
}
