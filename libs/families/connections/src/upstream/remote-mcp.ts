import type { CallToolRequestParams, Client } from '@modelcontextprotocol/client';
import { Injectable } from '@nestjs/common';
import { parseJson, Refusal } from '@remit/kernel';
import { Egress, EgressFailure, VERSION } from '@remit/platform';
import { isOAuth } from '../auth/auth.shapes.js';
import { Credentials, withSecret } from '../auth/credentials.js';
import type { Service } from '../connection/connection.js';
import { DESCRIPTION_LIMITS } from '../description/description.js';
import { bytesOf, type Request } from '../request/request.js';
import { keepingDigits } from './keeping-digits.js';
import { upstream, type McpReply } from './replies.js';
import { inDoubt, refusalOf, REPLY_BYTES, TIMEOUT_MS, type Errand } from './upstream.js';

/** What became of the requests of one session, which the client reports only in its own words. */
interface Line {
  /** Set once the tool's call has been handed over. */
  called: boolean;
  failure?: Refusal;
  status?: number;
}

/** Remit as the client of another MCP server. Each call has a session of its own, so any replica can make it. */
@Injectable()
export class RemoteMcp {
  constructor(
    private readonly egress: Egress,
    private readonly credentials: Credentials,
  ) {}

  list(service: Service, errand: Errand): Promise<object[]> {
    return this.inSession(service, errand, async (client, signal) => {
      const tools: object[] = [];
      let cursor: string | undefined;
      do {
        const page = await client.request({ method: 'tools/list', params: { cursor } }, { signal });
        tools.push(...page.tools);
        cursor = page.nextCursor;
      } while (cursor && tools.length <= DESCRIPTION_LIMITS.operations);
      return tools;
    });
  }

  async call(service: Service, request: Request, errand: Errand): Promise<McpReply> {
    const { params } = parseJson(String(bytesOf(request)), 'The call') as { params: CallToolRequestParams };
    const result = await this.inSession(service, errand, (client, signal, line) => {
      line.called = true;
      // The client's own `callTool` would refuse a result that breaks the tool's schema.
      return client.request({ method: 'tools/call', params }, { signal });
    });
    return { status: 200, result };
  }

  private async inSession<Result>(
    service: Service,
    errand: Errand,
    work: (client: Client, signal: AbortSignal, line: Line) => Promise<Result>,
  ): Promise<Result> {
    const { Client, ProtocolError, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
    const line: Line = { called: false };
    const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(errand.signal ? [errand.signal] : [])]);
    const transport = new StreamableHTTPClientTransport(new URL(service.settings.base_url), {
      fetch: await this.fetchFor(service, errand, line),
    });
    const client = new Client({ name: 'remit', version: VERSION }, { versionNegotiation: { mode: 'auto' } });
    try {
      await client.connect(transport, { signal });
      return await work(client, signal, line);
    } catch (error) {
      const { called, failure, status } = line;
      if (failure) throw failure instanceof EgressFailure ? refusalOf(failure, !called) : failure;
      const { message } = error as Error;
      if (error instanceof ProtocolError) throw upstream(service, 'answered with an error', message);
      if (status !== undefined) throw upstream(service, `answered ${status}`, message, status === 429);
      if (!called) throw upstream(service, 'does not answer as an MCP server', message, signal.aborted);
      throw inDoubt(`${service.name} gave no whole answer.`);
    } finally {
      void transport
        .terminateSession()
        .finally(() => client.close())
        .catch(() => undefined);
    }
  }

  private async fetchFor(
    service: Service,
    { db, caller, maxBytes = REPLY_BYTES }: Errand,
    line: Line,
  ): Promise<(url: string | URL, init?: RequestInit) => Promise<Response>> {
    const [{ settings }, personId] = [service, caller.person.id];
    let secret = await this.credentials.of(db, service, personId);
    let renewable = isOAuth(settings.auth);
    const send = async (address: string | URL, init: RequestInit): Promise<Response> => {
      const given = { ...Object.fromEntries(new Headers(init.headers)), ...settings.headers };
      const { url, headers } = withSecret(settings, { url: String(address), headers: given }, secret);
      const bounds = { secrets: secret && [secret], timeoutMs: TIMEOUT_MS, maxBytes, redirects: 2 };
      const response = await this.egress.fetch(url, { ...init, headers }, bounds);
      if (response.status !== 401 || !renewable || init.method !== 'POST') return response;
      await response.body?.cancel();
      [secret, renewable] = [await this.credentials.of(db, service, personId, secret), false];
      return send(address, init);
    };
    return async (address, init = {}) => {
      // Remit listens for nothing that a server says unasked.
      if ((init.method ?? 'GET') === 'GET') return new Response(null, { status: 405 });
      try {
        const response = await send(address, init);
        Object.assign(line, { failure: undefined, status: response.ok ? undefined : response.status });
        return response.ok && response.body
          ? new Response(response.body.pipeThrough(keepingDigits()), response)
          : response;
      } catch (error) {
        if (error instanceof Refusal) line.failure = error;
        throw error;
      }
    };
  }
}
