import { once } from 'node:events';
import { chmod, mkdir, open, rm } from 'node:fs/promises';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Refusal } from '@remit/kernel';

export function refuse(response: ServerResponse, refusal: Refusal, status = refusal.status): void {
  const { error, message, retryable } = refusal.toJSON();
  response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' });
  response.end(JSON.stringify({ error, message, retryable }));
}

/**
 * Confined code has no network. Its way out is the file `socket` in a folder that is mounted for it, and what may
 * pass is up to the listener. Returns the function that closes it.
 */
export async function openWayOut(folder: string, listener: RequestListener): Promise<() => Promise<void>> {
  await mkdir(folder, { recursive: true });
  await rm(join(folder, 'socket'), { force: true });
  const handle = await open(folder);
  // workerd sends no Host header to a proxy. With no listener for it, CONNECT is refused.
  const server = createServer({ requireHostHeader: false }, listener);
  server.maxConnections = 256;
  // The folder's own path may be too long for a socket's.
  await once(server.listen(`/proc/self/fd/${handle.fd}/socket`), 'listening');
  await Promise.all([chmod(folder, 0o755), chmod(join(folder, 'socket'), 0o666)]);
  return async () => {
    server.close().closeAllConnections();
    await handle.close();
  };
}
