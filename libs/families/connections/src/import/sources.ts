import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { UpstreamReply } from '@remit/platform';
import type { Service } from '../connection/connection.js';
import { DESCRIPTION_LIMITS } from '../description/description.js';
import { objectOf } from '../description/loose.js';
import { postOf } from '../request/graphql-request.js';
import type { Request } from '../request/request.js';
import { RemoteMcp } from '../upstream/remote-mcp.js';
import { checkStatus, contentOf } from '../upstream/replies.js';
import { Upstream, type Errand } from '../upstream/upstream.js';
import type { Source } from './imports.js';

/** Fetches a description: from its URL, or else from the service itself. */
@Injectable()
export class Sources {
  constructor(
    private readonly upstream: Upstream,
    private readonly mcp: RemoteMcp,
  ) {}

  async fetch(service: Service, { db, caller, seat }: Call): Promise<Source> {
    const errand = { db, caller, seat, reads: true, maxBytes: DESCRIPTION_LIMITS.bytes };
    return { bytes: await this.bytesOf(service, errand), uploaded: false };
  }

  private async bytesOf(service: Service, errand: Errand): Promise<Uint8Array> {
    const { settings } = service;
    if (settings.spec_url !== undefined) return this.download(service, settings.spec_url, errand);
    if (settings.kind === 'mcp') return Buffer.from(JSON.stringify({ tools: await this.mcp.list(service, errand) }));
    if (settings.kind === 'openapi' || settings.kind === 'stripe') {
      throw new Refusal('invalid', 'Give the description as spec, spec_base64 or spec_url.');
    }
    const { getIntrospectionQuery } = await import('graphql/index.js');
    const reply = await this.get(service, postOf(settings, { query: getIntrospectionQuery() }, true), errand);
    // What a service adds beside the schema, such as the query's cost, differs each time.
    const { data } = objectOf(contentOf(reply).body);
    return data ? Buffer.from(JSON.stringify({ data })) : reply.body;
  }

  private async download(service: Service, url: string, errand: Errand): Promise<Uint8Array> {
    const { settings } = service;
    // The service's own description may need its credentials. No other host gets them.
    const own = URL.parse(settings.base_url)?.origin === new URL(url).origin && settings.auth.type !== 'per_person';
    const from: Service = own
      ? service
      : { ...service, name: new URL(url).host, settings: { ...settings, auth: { type: 'none' } } };
    const headers = { accept: 'application/json, application/yaml, */*', ...(own && settings.headers) };
    const { body } = await this.get(from, { method: 'GET', url, headers, repeatable: true }, errand);
    const found = hash('sha256', body);
    if ((settings.spec_sha256 ?? found) === found) return body;
    throw new Refusal(
      'invalid',
      `The description at ${url} has the SHA-256 ${found}, and not the pinned one. Check the URL, or upload the file.`,
    );
  }

  private async get(service: Service, request: Request, errand: Errand): Promise<UpstreamReply> {
    const reply = await this.upstream.send(service, request, errand);
    checkStatus({ ...service, name: `Asked for its description, ${service.name}` }, reply, true);
    return reply;
  }
}
