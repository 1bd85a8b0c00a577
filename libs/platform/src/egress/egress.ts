import { pipeline, Readable } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Dispatcher } from 'undici';
import { Config } from '../config.js';
import { isListed, objectionTo } from './address-rules.js';
import { openAgents, type Agents } from './agents.js';
import { causeOf, EgressFailure, EgressRefused } from './failure.js';
import { Mask } from './mask.js';
import { redirected, type Hop } from './redirects.js';

/** A secret's value, and the only hosts that it may be sent to. */
export interface OpenSecret {
  readonly name: string;
  readonly hosts: readonly string[];
  readonly value: string;
}

export interface Bounds {
  /** The secrets that the request carries, wherever in it they are. */
  readonly secrets?: readonly OpenSecret[];
  /** For the whole exchange, with its redirects and the reply's body. */
  readonly timeoutMs?: number;
  /** Of the reply's body, unpacked. */
  readonly maxBytes?: number;
  readonly redirects?: number;
}

export interface OutgoingRequest extends Bounds {
  readonly url: string | URL;
  readonly method?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Hop['body'];
  readonly signal?: AbortSignal | null;
}

export interface UpstreamReply<Body = Buffer> {
  readonly status: number;
  readonly headers: Readonly<Record<string, string | string[]>>;
  readonly body: Body;
}

type FetchOptions = Pick<RequestInit, 'method' | 'headers' | 'body' | 'signal'>;

/** They describe one connection, or a body as it was on the wire. A caller's `host` could reach another site. */
const OF_THE_WIRE =
  /^(host|connection|keep-alive|proxy-.*|te|trailer|upgrade|expect|transfer-encoding|content-length)$/;

const WITHOUT_BODY = [204, 205, 304];

const UNPACKERS = new Map([
  ['gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

function hopOf({ url, method = 'GET', headers = {}, body }: OutgoingRequest): Hop {
  const given = Object.entries(headers)
    .map(([name, value]): [string, string] => [name.toLowerCase(), value])
    .filter(([name]) => !OF_THE_WIRE.test(name) || (name === 'content-length' && body instanceof Readable));
  return {
    ...{ url: new URL(url), method: method.toUpperCase(), body },
    headers: { 'user-agent': 'Remit', ...Object.fromEntries(given), 'accept-encoding': 'gzip, br' },
  };
}

/** Unlike `AbortSignal.timeout`, it can be called off, so a busy server holds no timer for a request that has ended. */
function deadline(ms: number, given: AbortSignal | null | undefined): { signal: AbortSignal; end: () => void } {
  const controller = new AbortController();
  const abort = (): void => controller.abort(given?.reason);
  const timer = setTimeout(() => controller.abort(new DOMException('Timed out', 'TimeoutError')), ms).unref();
  if (given?.aborted) abort();
  given?.addEventListener('abort', abort);
  const end = (): void => {
    clearTimeout(timer);
    given?.removeEventListener('abort', abort);
  };
  return { signal: controller.signal, end };
}

function failureOf(error: unknown, { host }: URL): EgressFailure {
  if (error instanceof EgressFailure) return error;
  const cause = causeOf(error);
  if (cause === 'UND_ERR_INVALID_ARG') return new EgressFailure('invalid', 'The method or a header cannot be sent.');
  const what = cause === 'TimeoutError' ? 'did not answer in time' : `gave no whole answer (${cause})`;
  return new EgressFailure('outcome_unknown', `${host} ${what}. The request may have arrived.`, true);
}

function unpacked({ method, url }: Hop, { statusCode, headers, body }: Dispatcher.ResponseData): Readable {
  const encoding = String(headers['content-encoding'] ?? '').toLowerCase();
  const isEmpty = method === 'HEAD' || WITHOUT_BODY.includes(statusCode) || headers['content-length'] === '0';
  if (isEmpty || ['', 'identity'].includes(encoding)) return body;
  const unpacker = UNPACKERS.get(encoding);
  if (unpacker) return pipeline(body, unpacker(), () => undefined);
  // A secret in it could not be masked.
  void body.dump();
  throw new EgressFailure('upstream', `${url.host} answered in an encoding that was not asked for.`, true);
}

async function* capped(chunks: AsyncIterable<Buffer>, url: URL, maxBytes: number): AsyncGenerator<Buffer> {
  let bytes = 0;
  try {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (bytes > maxBytes) {
        throw new EgressFailure('too_large', `The reply of ${url.host} is over ${maxBytes} bytes in size.`, true);
      }
      yield chunk;
    }
  } catch (error) {
    throw failureOf(error, url);
  }
}

/** The one way out, for every URL that someone other than the operator chose. It throws only `EgressFailure`. */
@Injectable()
export class Egress implements OnApplicationShutdown {
  private agents: Promise<Agents> | undefined;

  constructor(private readonly config: Config) {}

  /** Refuses, with no I/O, what the URL alone rules out. The addresses of a name are checked on connecting. */
  check(address: string | URL, secrets: readonly Omit<OpenSecret, 'value'>[] = []): void {
    if (!URL.canParse(String(address))) throw new EgressFailure('invalid', 'The address is not a URL.');
    const url = new URL(address);
    for (const { name, hosts } of secrets) {
      this.checkHostForSecrets(url.hostname);
      if (!hosts.includes(url.host)) {
        const only = hosts.length > 0 ? `only to ${hosts.join(', ')}` : 'to no host';
        throw new EgressFailure('host_refused', `The secret ${name} is sent ${only}, and not to ${url.host}.`);
      }
    }
    const objection = objectionTo(url, this.config.egressAllow);
    if (objection) throw new EgressRefused(url.host, objection);
  }

  /** App code could read a secret that was sent to an app. */
  checkHostForSecrets(hostname: string): void {
    const domain = this.config.settings.REMIT_APPS_DOMAIN ?? 'localhost';
    if (hostname.replace(/\.$/, '').endsWith(`.${domain}`)) {
      throw new EgressFailure('app_host', `No secret is sent to ${hostname}: apps are served under ${domain}.`);
    }
  }

  async send(request: OutgoingRequest): Promise<UpstreamReply> {
    const { body, ...head } = await this.stream(request);
    const chunks: Buffer[] = [];
    for await (const chunk of body) chunks.push(chunk);
    return { ...head, body: Buffer.concat(chunks) };
  }

  /** Returns once the reply's headers are in. */
  async stream(request: OutgoingRequest): Promise<UpstreamReply<AsyncIterable<Buffer>>> {
    const { secrets = [], timeoutMs = 30_000, maxBytes = 10 * 2 ** 20, redirects = 5 } = request;
    this.check(request.url, secrets);
    const mask = secrets.length > 0 ? new Mask(secrets.map(({ value }) => value)) : undefined;
    const { signal, end } = deadline(timeoutMs, request.signal);
    const failed = (error: unknown): never => {
      end();
      throw error;
    };

    let hop = hopOf(request);
    let reply = await this.exchange(hop, signal).catch(failed);
    for (let followed = 0; followed < redirects; followed++) {
      const next = redirected(hop, reply.statusCode, reply.headers.location, mask);
      if (!next) break;
      void reply.body.dump();
      hop = next;
      reply = await this.follow(hop, signal).catch(failed);
    }

    reply.body.once('close', end);
    const hide = (text: string): string => mask?.over(text) ?? text;
    const headers = Object.entries(reply.headers)
      .filter(([name]) => !OF_THE_WIRE.test(name) && name !== 'content-encoding')
      .map(([name, value = '']) => [name, Array.isArray(value) ? value.map(hide) : hide(value)] as const);
    const body = capped(unpacked(hop, reply), hop.url, maxBytes);
    return { status: reply.statusCode, headers: Object.fromEntries(headers), body: mask?.overStream(body) ?? body };
  }

  /** For libraries that take a `fetch`. Unless told otherwise it waits 10 s, reads 1 MB and follows no redirect. */
  async fetch(url: string | URL, { signal, ...init }: FetchOptions = {}, bounds: Bounds = {}): Promise<Response> {
    this.check(url);
    const outgoing = new Request(url, { method: init.method, headers: init.headers, body: init.body });
    const { status, headers, body } = await this.stream({
      ...{ timeoutMs: 10_000, maxBytes: 2 ** 20, redirects: 0, ...bounds },
      ...{ url, signal, method: outgoing.method, headers: Object.fromEntries(outgoing.headers) },
      body: outgoing.body ? Buffer.from(await outgoing.arrayBuffer()) : undefined,
    });
    return new Response(WITHOUT_BODY.includes(status) ? null : Readable.toWeb(Readable.from(body)), {
      status,
      headers: Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
    });
  }

  async onApplicationShutdown(): Promise<void> {
    const agents = await this.agents;
    await Promise.all([agents?.listed.destroy(), agents?.public.destroy()]);
  }

  /** The first request has arrived, whatever becomes of this one. */
  private async follow(hop: Hop, signal: AbortSignal): Promise<Dispatcher.ResponseData> {
    try {
      this.check(hop.url);
      return await this.exchange(hop, signal);
    } catch (error) {
      const { code, message } = failureOf(error, hop.url);
      const cause = code === 'unavailable' ? `${hop.url.host} cannot be reached.` : message;
      throw new EgressFailure(code === 'host_refused' ? code : 'outcome_unknown', `After a redirect: ${cause}`, true);
    }
  }

  private async exchange({ url, ...hop }: Hop, signal: AbortSignal): Promise<Dispatcher.ResponseData> {
    const agents = await (this.agents ??= openAgents());
    const agent = isListed(url, this.config.egressAllow) ? agents.listed : agents.public;
    try {
      return await agent.request({ ...hop, origin: url.origin, path: url.pathname + url.search, signal });
    } catch (error) {
      throw failureOf(error, url);
    }
  }
}
