import { Injectable } from '@nestjs/common';
import { Config } from '@remit/platform';
import { parse } from 'cookie';
import type { Request, Response } from 'express';

export const SESSION_SECONDS = 14 * 24 * 3600;
const RETURN_SECONDS = 3600;

/** The console's cookies: the session, and the page to return to after signing in. */
@Injectable()
export class SessionCookie {
  private readonly secure: boolean;
  private readonly sessionName: string;
  private readonly returnName: string;

  constructor(private readonly config: Config) {
    this.secure = config.publicUrl.startsWith('https:');
    // Browsers share cookies between ports, so without TLS the name keeps two servers on one host apart.
    const name = (base: string): string => (this.secure ? `__Host-${base}` : `${base}_${config.settings.PORT}`);
    this.sessionName = name('remit_session');
    this.returnName = name('remit_return');
  }

  read(request: Request): string | undefined {
    return parse(request.headers.cookie ?? '')[this.sessionName];
  }

  write(response: Response, secret: string): void {
    this.set(response, this.sessionName, secret, SESSION_SECONDS);
  }

  rememberPage(response: Response, path: string): void {
    this.set(response, this.returnName, path, RETURN_SECONDS);
  }

  /** The remembered page, once, and only if it is one of ours. */
  takePage(request: Request, response: Response): string {
    const path = parse(request.headers.cookie ?? '')[this.returnName];
    if (path === undefined) return '/';
    this.set(response, this.returnName, '', 0);
    return /^\/(?![/\\])[!-~]*$/.test(path) ? path : '/';
  }

  /** Whether a request comes from Remit's own pages. Browsers send no Origin with a same-origin GET. */
  isOwn({ method, headers }: Request): boolean {
    if (headers.origin !== undefined) return this.config.origins.has(headers.origin);
    return method === 'GET' && ['same-origin', 'none'].includes(String(headers['sec-fetch-site']));
  }

  private set(response: Response, name: string, value: string, seconds: number): void {
    // Lax, so that a link to a held call opens signed in from a chat or a mail.
    response.cookie(name, value, { httpOnly: true, secure: this.secure, sameSite: 'lax', maxAge: seconds * 1000 });
  }
}
