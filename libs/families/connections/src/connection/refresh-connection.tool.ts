import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Imports } from '../import/imports.js';
import { Renewals } from '../import/renewals.js';
import { Sources } from '../import/sources.js';
import { EXAMPLE_CONNECTION, ImportReport, OfConnection } from './connection.shapes.js';
import { checkNotAnApp, Connections } from './connections.js';

@Tool({
  name: 'connection_refresh',
  summary:
    "Read a connection's description again and report the difference. New operations start at deny. " +
    'A compatible change keeps its level; a breaking one is a new version at deny.',
  effect: 'execute',
  level: 'ask',
  permission: 'connections:manage',
  idempotent: true,
  openWorld: true,
  input: OfConnection,
  output: ImportReport,
  refuses: ['not_found', 'an_app', 'no_secret', 'host_refused', 'token', 'upstream'],
  example: EXAMPLE_CONNECTION,
})
export class RefreshConnectionTool implements Handler<OfConnection, ImportReport> {
  constructor(
    private readonly connections: Connections,
    private readonly imports: Imports,
    private readonly sources: Sources,
    private readonly renewals: Renewals,
  ) {}

  async run(input: OfConnection, call: Call): Promise<ImportReport> {
    const connection = await this.connections.find(call, input.connection);
    checkNotAnApp(connection);
    call.takesLong();
    const source = connection.facts.uploaded
      ? this.imports.sourceOf(call.tx, connection)
      : this.sources.fetch(connection, call);
    return this.renewals.apply(call, connection, connection, await this.imports.read(connection, await source));
  }
}
