import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { Refusal } from '@remit/kernel';
import { refuse } from './way-out.js';

/** Where a sandbox finds the registry, on its own loopback. */
export const SANDBOX_REGISTRY = new URL('http://127.0.0.1:4873/');

const TIMEOUT_MS = 120_000;

/** A package's description or one of its archives, and nothing else that the registry's host may serve. */
const PACKAGE_PATH = /^\/(@\w[\w.-]*(\/|%2f))?\w[\w.-]*(\/-\/(@\w[\w.-]*\/)?\w[\w.+-]*\.tgz)?$/i;

async function forward(registry: URL, { url = '', headers }: IncomingMessage, response: ServerResponse): Promise<void> {
  const base = registry.origin + registry.pathname.replace(/\/$/, '');
  const login = Buffer.from(decodeURIComponent(`${registry.username}:${registry.password}`)).toString('base64');
  const answer = await fetch(base + url, {
    headers: { accept: headers.accept ?? '*/*', ...(registry.password && { authorization: `Basic ${login}` }) },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') ?? 'text/plain' });
  if (answer.body && url.endsWith('.tgz')) return pipeline(answer.body, response);
  response.end((await answer.text()).replaceAll(`${base}/`, SANDBOX_REGISTRY.href));
}

/** Lets a sandbox download packages from the operator's registry, whose credentials it never sees. */
export function registryProxy(registry: string | undefined): RequestListener {
  return (request, response) => {
    if (registry === undefined) {
      refuse(response, new Refusal('host_refused', 'There is no registry. The operator sets REMIT_PACKAGE_REGISTRY.'));
    } else if (request.method !== 'GET' || !PACKAGE_PATH.test(request.url ?? '')) {
      refuse(response, new Refusal('host_refused', 'A sandbox can only download packages.'));
    } else {
      forward(new URL(registry), request, response).catch(() =>
        response.headersSent ? response.destroy() : response.writeHead(502).end(),
      );
    }
  };
}
