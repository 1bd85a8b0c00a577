import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Agent } from 'undici';
import { Config } from '../config.js';
import { isListed, isPublicAddress, objectionTo } from './address-rules.js';

const TIMEOUT_MS = 10_000;
const MAX_BYTES = 2 ** 20;

export class EgressRefused extends Error {
  constructor(host: string, objection: string) {
    super(`Remit does not connect to ${host}, since ${objection}. Its operator can list it in REMIT_EGRESS_ALLOW.`);
  }
}

/** The socket gets the very addresses that were checked, so a name cannot change its answer in between. */
const publicLookup: LookupFunction = (host, options, done) => {
  lookup(host, { ...options, all: true }, (error, found) => {
    if (error) done(error, []);
    else if (!found.every(({ address }) => isPublicAddress(address))) {
      done(new EgressRefused(host, 'its address is private'), []);
    } else if (options.all) done(null, found);
    else done(null, found[0]?.address ?? '', found[0]?.family);
  });
};

export interface OutgoingRequest {
  readonly method?: string;
  readonly headers?: ConstructorParameters<typeof Headers>[0];
  readonly body?: RequestInit['body'];
  readonly signal?: AbortSignal | null;
}

/** Fetches a URL that someone other than the operator chose: public addresses only, no redirects, at most 1 MB. */
@Injectable()
export class GuardedFetch implements OnApplicationShutdown {
  private agents: { readonly listed: Agent; readonly public: Agent } | undefined;

  constructor(private readonly config: Config) {}

  async fetch(address: string | URL, init: OutgoingRequest = {}): Promise<Response> {
    const url = new URL(address);
    const objection = objectionTo(url, this.config.egressAllow);
    if (objection) throw new EgressRefused(url.host, objection);

    const { Agent, request } = await import('undici');
    this.agents ??= {
      listed: new Agent({ maxResponseSize: MAX_BYTES }),
      public: new Agent({ maxResponseSize: MAX_BYTES, connect: { lookup: publicLookup } }),
    };
    const outgoing = new Request(url, { method: init.method, headers: init.headers, body: init.body });
    const { statusCode, headers, body } = await request(url, {
      dispatcher: isListed(url, this.config.egressAllow) ? this.agents.listed : this.agents.public,
      method: outgoing.method,
      headers: { ...Object.fromEntries(outgoing.headers), 'user-agent': 'Remit' },
      body: outgoing.body && Buffer.from(await outgoing.arrayBuffer()),
      signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(init.signal ? [init.signal] : [])]),
    });
    const bytes = await body.arrayBuffer();
    return new Response(bytes.byteLength > 0 ? bytes : null, {
      status: statusCode,
      headers: Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
    });
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.agents?.listed.destroy(), this.agents?.public.destroy()]);
  }
}
