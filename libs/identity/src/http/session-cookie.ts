import { Injectable } from '@nestjs/common';
import { Refusal } from '@remit/kernel';
import { Config } from '@remit/platform';
import { parseCookie } from 'cookie';
import type { Request, Response } from 'express';

export const SESSION_SECONDS = 14 * 24 * 3600;
const ERRAND_SECONDS = 3600;

/** A path to lead a browser to, if it is one of ours. */
export const ownPage = (path: unknown): string | undefined =>
  typeof path === 'string' && /^\/(?![/\\])[!-~]*$/.test(path) ? path : undefined;

/** What a browser carries while it signs in: the page to return to, and the state of a single sign-on. */
type Errand = 'return' | 'sign_on';

/** The console's cookies. */
@Injectable()
export class SessionCookie {
  private readonly secure: boolean;
  private readonly port: string;

  constructor(private readonly config: Config) {
    this.secure = config.publicUrl.startsWith('https:');
    // The public one, since replicas may each serve on another.
    this.port = new URL(config.publicUrl).port || '80';
  }

  read(request: Request, which: Errand | 'session' = 'session'): string | undefined {
    return parseCookie(request.headers.cookie ?? '')[this.nameOf(which)];
  }

  write(response: Response, secret: string): void {
    this.set(response, 'session', secret, SESSION_SECONDS);
  }

  remember(response: Response, errand: Errand, value: string): void {
    this.set(response, errand, value, ERRAND_SECONDS);
  }

  /** What was remembered, once. */
  take(request: Request, response: Response, errand: Errand): string | undefined {
    const value = this.read(request, errand);
    if (value !== undefined) this.set(response, errand, '', 0);
    return value;
  }

  takePage(request: Request, response: Response): string {
    return ownPage(this.take(request, response, 'return')) ?? '/';
  }

  /** Whether a request comes from Remit's own pages. Browsers send no Origin with a same-origin GET. */
  isOwn({ method, headers }: Request): boolean {
    if (headers.origin !== undefined) return this.config.origins.has(headers.origin);
    return method === 'GET' && ['same-origin', 'none'].includes(String(headers['sec-fetch-site']));
  }

  /** For a form that needs no session. A program, which sends no Origin, may post it. */
  refuseOtherSites(request: Request): void {
    if (request.headers.origin === undefined || this.isOwn(request)) return;
    throw new Refusal('forbidden', "Another site sent this form. Use Remit's own page.");
  }

  /** Browsers share cookies between ports, so without TLS the name keeps two servers on one host apart. */
  private nameOf(which: string): string {
    return this.secure ? `__Host-remit_${which}` : `remit_${which}_${this.port}`;
  }

  private set(response: Response, which: string, value: string, seconds: number): void {
    // Lax, so that a link to a held call opens signed in from a chat or a mail.
    const options = { httpOnly: true, secure: this.secure, sameSite: 'lax', maxAge: seconds * 1000 } as const;
    response.cookie(this.nameOf(which), value, options);
  }
}
