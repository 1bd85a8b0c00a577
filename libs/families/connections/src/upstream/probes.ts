import { Injectable } from '@nestjs/common';
import { Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { Connection } from '../connection/connection.js';
import { objectOf } from '../description/loose.js';
import { Imports } from '../import/imports.js';
import { definitionOf } from '../operation/operation.js';
import { buildRequest } from '../request/build-request.js';
import { postOf } from '../request/graphql-request.js';
import type { Request } from '../request/request.js';
import { rootOf } from '../request/servers.js';
import { Health, type HealthReport } from './health.js';
import { RemoteMcp } from './remote-mcp.js';
import { contentOf } from './replies.js';
import { Upstream } from './upstream.js';

/** Tests a connection with one read. It tells only the status, since the read may be of an operation at deny. */
@Injectable()
export class Probes {
  constructor(
    private readonly imports: Imports,
    private readonly upstream: Upstream,
    private readonly mcp: RemoteMcp,
    private readonly health: Health,
  ) {}

  async test(connection: Connection, call: Call): Promise<HealthReport> {
    const errand = { db: call.db, caller: call.caller, seat: call.seat, reads: true };
    const report = (ok: boolean, detail: string): HealthReport => ({ ok, detail, at: new Date().toISOString() });
    try {
      if (connection.settings.kind === 'mcp') {
        await this.health.watch(
          connection,
          this.mcp.list(connection, errand).then(() => ({ status: 200 })),
        );
        return report(true, 'It listed its tools.');
      }
      const { request, described } = await this.requestFor(connection, call);
      const reply = await this.health.watch(connection, this.upstream.send(connection, request, errand));
      const { status } = reply;
      const refused = status === 401 || status === 403;
      const answer = `${request.method} ${request.url} answered ${status}.`;
      if (refused) return report(false, `${answer} Check the secret and what it may do.`);
      if (request.method === 'POST' && status < 300 && !objectOf(contentOf(reply).body).data) {
        return report(false, `${answer} It gave no GraphQL result, so check the address and the secret.`);
      }
      if (!described && status < 500)
        return report(true, `${answer} It has no read without parameters to try the secret on.`);
      return report(status < 300, status === 404 ? `${answer} Check the address.` : answer);
    } catch (error) {
      if (error instanceof Refusal) return report(false, error.message);
      throw error;
    }
  }

  private async requestFor(connection: Connection, { db }: Call): Promise<{ request: Request; described: boolean }> {
    const { settings, facts } = connection;
    if (settings.kind === 'graphql' || settings.kind === 'shopify') {
      return { request: postOf(settings, { query: '{ __typename }' }, true), described: true };
    }
    const probe = (await this.imports.operationsOf(db, connection)).find(({ key }) => key === facts.probe);
    if (probe) return { request: await buildRequest(connection, definitionOf(probe), {}, ''), described: true };
    return {
      request: { method: 'GET', url: `${rootOf(connection)}/`, headers: settings.headers, repeatable: true },
      described: false,
    };
  }
}
