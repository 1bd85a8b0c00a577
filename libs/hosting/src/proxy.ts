import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { Refusal } from '@remit/kernel';
import { EgressFailure } from '@remit/platform';
import type { Site } from './site.js';
import { readUpTo } from './worker.js';

export type HeaderMap = Record<string, string | string[] | undefined>;

export interface Visitor {
  readonly id: string;
  readonly email: string;
  readonly role: string;
}

export interface SiteAnswer {
  readonly status: number;
  readonly headers: HeaderMap;
  readonly body: Buffer;
  /** True if the body was longer. */
  readonly cut: boolean;
}

const EXCHANGE_MS = 30_000;
const HOP_BY_HOP = /^(connection|keep-alive|transfer-encoding|upgrade|te|trailer|expect|proxy-.*)$/;
const OWN_COOKIE = /^\s*(__Host-)?remit_/i;
const OWN_TOKEN = /^Bearer\s+remit[a-z]?_/i;

export const appFailed = (): Refusal =>
  new Refusal('unavailable', 'The app did not answer. Its builders can see why with app_log_search.');

/** A request's headers as the app gets them: with the visitor, and without any credential of Remit's. */
export function headersForApp(given: IncomingHttpHeaders, visitor: Visitor | undefined, secure: boolean): HeaderMap {
  const headers: HeaderMap = {};
  for (const name in given) if (!HOP_BY_HOP.test(name) && !name.startsWith('remit-')) headers[name] = given[name];
  const cookies = given.cookie?.split(';').filter((cookie) => !OWN_COOKIE.test(cookie));
  headers.cookie = cookies?.length ? cookies.join(';').trim() : undefined;
  if (OWN_TOKEN.test(given.authorization ?? '')) headers.authorization = undefined;
  headers['x-forwarded-proto'] = secure ? 'https' : 'http';
  if (visitor) {
    headers['remit-visitor-id'] = visitor.id;
    headers['remit-visitor-email'] = visitor.email.replace(/[^!-$&-~]+/g, encodeURIComponent);
    headers['remit-visitor-role'] = visitor.role;
  }
  return headers;
}

/** An app's cookies stay on its own host, and cannot pass for Remit's. */
function headersForVisitor(given: HeaderMap): HeaderMap {
  const headers: HeaderMap = {};
  for (const name in given) if (!HOP_BY_HOP.test(name) && name !== 'clear-site-data') headers[name] = given[name];
  if (given['set-cookie']) {
    headers['set-cookie'] = [given['set-cookie']]
      .flat()
      .filter((cookie) => !OWN_COOKIE.test(cookie))
      .map((cookie) => cookie.replace(/;\s*domain\s*=[^;]*/gi, ''));
  }
  return headers;
}

/** The query is left out, since it may hold what only the visitor should know. */
function logRequest(site: Site, method: string, path: string, status: number, began: number): void {
  site.log.add('request', `${method} ${path.split('?', 1)[0] ?? ''} ${status} in ${Date.now() - began} ms`);
}

export const hasBody = ({ headers }: IncomingMessage): boolean =>
  'transfer-encoding' in headers || Number(headers['content-length']) > 0;

/** Sends a site a request of Remit's own, and reads the answer up to a size. */
export function exchange(
  site: Site,
  { method, path, headers, body }: { method: string; path: string; headers: HeaderMap; body?: string | Uint8Array },
  maxBytes: number,
): Promise<SiteAnswer> {
  const began = Date.now();
  return site.use(async ({ app }) => {
    try {
      const answer = await app.request({ method, path, headers, body, signal: AbortSignal.timeout(EXCHANGE_MS) });
      const { content, cut } = await readUpTo(answer.body, maxBytes);
      logRequest(site, method, path, answer.statusCode, began);
      return { status: answer.statusCode, headers: headersForVisitor(answer.headers), body: content, cut };
    } catch {
      logRequest(site, method, path, 504, began);
      throw new EgressFailure('outcome_unknown', appFailed().message, true);
    }
  });
}

/** Passes a request to a site and its answer back, both as streams. */
export async function forward(
  site: Site,
  request: IncomingMessage,
  response: ServerResponse,
  headers: HeaderMap,
): Promise<void> {
  const { method = 'GET', url: path = '/' } = request;
  const began = Date.now();
  try {
    await site.use(({ app }) =>
      app.stream({ method, path, headers, body: hasBody(request) ? request : null, opaque: null }, (answer) => {
        if (response.destroyed) throw new Error('The visitor has gone.');
        response.writeHead(answer.statusCode, headersForVisitor(answer.headers));
        if (answer.headers['content-length'] === undefined) response.flushHeaders();
        return response;
      }),
    );
    logRequest(site, method, path, response.statusCode, began);
  } catch (error) {
    if (error instanceof Refusal && error.code === 'not_found') throw error;
    logRequest(site, method, path, response.headersSent ? response.statusCode : 503, began);
    throw appFailed();
  }
}

/** Joins a visitor's WebSocket to the app's, once the app has accepted it. */
export async function tunnel(site: Site, request: IncomingMessage, socket: Duplex, headers: HeaderMap): Promise<void> {
  const [path, began] = [request.url ?? '/', Date.now()];
  const accepted = await site.use(({ app }) => app.upgrade({ path, headers, protocol: 'websocket' }));
  logRequest(site, 'GET', path, 101, began);
  const lines = Object.entries({ ...headersForVisitor(accepted.headers), connection: 'Upgrade', upgrade: 'websocket' })
    .flatMap(([name, values]) => [values].flat().map((value) => `${name}: ${value}\r\n`))
    .join('');
  const inner = accepted.socket;
  inner.on('error', () => socket.destroy()).on('close', site.keepAwake());
  inner.on('close', () => socket.end());
  if (socket.destroyed) return void inner.destroy();
  socket.on('close', () => inner.destroy()).write(`HTTP/1.1 101 Switching Protocols\r\n${lines}\r\n`);
  socket.pipe(inner).pipe(socket);
}
