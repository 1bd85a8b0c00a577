import type { IncomingMessage, RequestListener, Server, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Addresses } from './addresses.js';

export interface SiteRoutes {
  request(label: string, request: IncomingMessage, response: ServerResponse): void;
  webSocket(label: string, request: IncomingMessage, socket: Duplex): void;
}

/** Listening for upgrades takes all of them from the server, also an offer of HTTP/2 that it should just ignore. */
function serveWithoutUpgrade(server: Server, { method, url, rawHeaders }: IncomingMessage, socket: Duplex): void {
  const lines = rawHeaders.flatMap((name, index) =>
    index % 2 === 0 && name.toLowerCase() !== 'upgrade' ? `${name}: ${rawHeaders[index + 1] ?? ''}\r\n` : [],
  );
  socket.unshift(Buffer.from(`${method ?? ''} ${url ?? ''} HTTP/1.1\r\n${lines.join('')}\r\n`, 'latin1'));
  server.emit('connection', socket);
}

/** Takes requests for sites' hosts before anything else sees them, so that no route of Remit's answers there. */
export function routeByHost(server: Server, addresses: Addresses, sites: SiteRoutes): void {
  const others = server.listeners('request') as RequestListener[];
  server.removeAllListeners('request').on('request', (request, response) => {
    const label = addresses.labelIn(request.headers.host);
    if (label !== undefined) sites.request(label, request, response);
    else for (const other of others) other(request, response);
  });
  server.on('upgrade', (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    const label = addresses.labelIn(request.headers.host);
    socket.on('error', () => undefined);
    if (head.length > 0) socket.unshift(head);
    if (label !== undefined && request.headers.upgrade?.toLowerCase() === 'websocket') {
      sites.webSocket(label, request, socket);
    } else serveWithoutUpgrade(server, request, socket);
  });
}
