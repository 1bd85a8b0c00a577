import { isIP } from 'node:net';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { nonceOf } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import type { Config } from '@remit/platform';
import type { RequestHandler } from 'express';
import helmet from 'helmet';
import { sendRefusal } from './exchange.js';

const isProgramPath = (path: string): boolean => path === '/mcp' || path.startsWith('/api/');

/** Another site can point a name of its own at this server. It cannot do that with localhost or an IP address. */
function isOwnHost(host: string, publicUrl: URL): boolean {
  if (host === publicUrl.host) return true;
  const name = host.toLowerCase().replace(/:\d+$/, '');
  return name === publicUrl.hostname || name === 'localhost' || isIP(name.replace(/^\[|\]$/g, '')) !== 0;
}

/** Settings of the HTTP server that come before any route. Bodies are read later, once the caller is known. */
export function configureHttp(app: NestExpressApplication, config: Config): void {
  const publicUrl = new URL(config.publicUrl);
  const pageHeaders = helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        scriptSrc: ["'self'", (_, response) => `'nonce-${nonceOf(response)}'`],
        styleSrc: ["'self'", (_, response) => `'nonce-${nonceOf(response)}'`],
        imgSrc: ["'self'", 'data:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    // A client in a browser opens the consent page in a window, and has to hear back from that window.
    crossOriginOpenerPolicy: false,
    // Under no-referrer a browser sends `Origin: null` with our own forms.
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: publicUrl.protocol === 'https:' && { includeSubDomains: false },
    xFrameOptions: { action: 'deny' },
  });
  const checks: RequestHandler = (request, response, next) => {
    if (!isOwnHost(request.headers.host ?? '', publicUrl) && request.path !== '/health') {
      sendRefusal(
        response,
        new Refusal('forbidden', 'This server has another name. Its operator sets REMIT_PUBLIC_URL.'),
      );
    } else if (isProgramPath(request.path)) next();
    else pageHeaders(request, response, next);
  };

  app.disable('x-powered-by').disable('etag').set('trust proxy', config.settings.REMIT_PROXIES).use(checks);
}
