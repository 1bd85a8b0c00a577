import type { NestExpressApplication } from '@nestjs/platform-express';
import type { Config } from '@remit/platform';
import type { RequestHandler } from 'express';
import helmet from 'helmet';

const isProgramPath = (path: string): boolean => path === '/mcp' || path.startsWith('/api/');

/** Settings of the HTTP server that come before any route. Bodies are read later, once the caller is known. */
export function configureHttp(app: NestExpressApplication, config: Config): void {
  const secure = config.publicUrl.startsWith('https:');
  const pageHeaders = helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", 'data:'],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    // Under no-referrer a browser sends `Origin: null` with our own forms.
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: secure && { includeSubDomains: false },
    xFrameOptions: { action: 'deny' },
  });
  const headers: RequestHandler = (request, response, next) =>
    isProgramPath(request.path) ? next() : pageHeaders(request, response, next);

  app.disable('x-powered-by').disable('etag').use(headers);
}
