import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost, type AbstractHttpAdapter } from '@nestjs/core';
import { refuse } from '@remit/egress';
import { Addresses, forward, headersForApp, routeByHost, tunnel, type Site, type Visitor } from '@remit/hosting';
import { newId, Refusal } from '@remit/kernel';
import { refusalFor } from '@remit/pipeline';
import { Runner } from '../runner/runner.js';
import { webhookServiceIn } from '../webhook/webhook-path.js';
import { Webhooks } from '../webhook/webhooks.js';
import { OtherSites } from './other-sites.js';
import { checkServed, nothingHere, Routes, type Route } from './routes.js';
import { ENTER_PATH, OBJECT_PATH, OWN_PATHS, Seals } from './seals.js';
import { Traffic } from './traffic.js';
import { membersOnly, Visitors } from './visitors.js';

/** How often an open WebSocket's visitor is checked again. */
const RECHECK_MS = 10_000;

export const isPage = ({ method, headers }: IncomingMessage): boolean =>
  method === 'GET' &&
  (headers['sec-fetch-dest'] ?? 'document') === 'document' &&
  !!headers.accept?.includes('text/html');

/** Answers on the hosts of productions and previews: finds the site, admits the visitor, and passes the request on. */
@Injectable()
export class SiteGateway implements OnModuleInit {
  constructor(
    private readonly http: HttpAdapterHost<AbstractHttpAdapter<Server>>,
    private readonly addresses: Addresses,
    private readonly routes: Routes,
    private readonly others: OtherSites,
    private readonly visitors: Visitors,
    private readonly seals: Seals,
    private readonly runner: Runner,
    private readonly webhooks: Webhooks,
    private readonly traffic: Traffic,
  ) {}

  onModuleInit(): void {
    routeByHost(this.http.httpAdapter.getHttpServer(), this.addresses, {
      request: (label, request, response) => {
        this.answer(label, request, response).catch((error: unknown) =>
          response.headersSent ? response.destroy() : refuse(response, refusalFor(error, newId())),
        );
      },
      webSocket: (label, request, socket) => {
        this.connect(label, request, socket).catch((error: unknown) => {
          socket.end(`HTTP/1.1 ${error instanceof Refusal ? error.status : 502} Refused\r\nConnection: close\r\n\r\n`);
        });
      },
    });
  }

  private async answer(label: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url = '' } = request;
    const route = await this.routes.at(label);
    const other = route ? undefined : await this.others.at(label);
    if (other && url.startsWith('/')) return other.answer(request, response);
    if (!route || !url.startsWith('/')) throw nothingHere();
    checkServed(route);
    const service = webhookServiceIn(url);
    if (service !== undefined) return this.webhooks.receive(route, service, request, response);
    if (url.startsWith(OWN_PATHS)) {
      const { pathname, searchParams } = new URL(url, 'http://site');
      if (pathname === ENTER_PATH) return this.visitors.enter(request, response, label, route, searchParams);
      if (pathname === OBJECT_PATH) return this.download(route, searchParams.get('link'), response);
      throw nothingHere();
    }
    const visitor = await this.visitors.of(request, label, route);
    if (!visitor && !route.public) {
      if (isPage(request)) return this.visitors.sendToConsole(request, response, label, url);
      throw membersOnly();
    }
    await this.traffic.admit(route);
    await forward(
      await this.siteOf(route),
      request,
      response,
      headersForApp(request.headers, visitor, this.addresses.secure),
    );
  }

  private async connect(label: string, request: IncomingMessage, socket: Duplex): Promise<void> {
    const admit = async (): Promise<{ route: Route; visitor?: Visitor }> => {
      const route = await this.routes.at(label);
      if (!route || webhookServiceIn(request.url ?? '') !== undefined) throw nothingHere();
      checkServed(route);
      const visitor = await this.visitors.of(request, label, route);
      if (!visitor && !route.public) throw membersOnly();
      return { route, visitor };
    };
    const { route, visitor } = await admit();
    await this.traffic.admit(route);
    await tunnel(
      await this.siteOf(route),
      request,
      socket,
      headersForApp(request.headers, visitor, this.addresses.secure),
    );
    const recheck = setInterval(() => {
      if (socket.destroyed) return clearInterval(recheck);
      admit().then(
        (now) => (now.visitor?.id === visitor?.id && !now.route.stopped) || socket.destroy(),
        () => socket.destroy(),
      );
    }, RECHECK_MS).unref();
  }

  /** Sent as a download, so that a file that someone uploaded cannot run as the app. */
  private async download(route: Route, link: string | null, response: ServerResponse): Promise<void> {
    const key = this.seals.open(`object ${route.id}`, link);
    if (key === undefined) throw new Refusal('expired', 'This link has run out, or is not whole. Make a new one.');
    const name = encodeURIComponent(key.split('/').at(-1) ?? '').replace(/['()*]/g, '_');
    const site = await this.siteOf(route);
    await site.use(({ control }) =>
      control.stream({ method: 'GET', path: '/object', query: { key }, opaque: null }, ({ statusCode, headers }) => {
        if (statusCode !== 200) throw new Refusal('not_found', 'The bucket has no object with this key.');
        return response.writeHead(200, {
          'content-type': headers['content-type']?.toString(),
          'content-disposition': `attachment; filename*=UTF-8''${name}`,
          'content-security-policy': 'sandbox',
          'cache-control': 'no-store',
        });
      }),
    );
  }

  private async siteOf(route: Route): Promise<Site> {
    return (await this.runner.machine()).site(route);
  }
}
