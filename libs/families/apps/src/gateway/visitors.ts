import { hash, randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Addresses, type Visitor } from '@remit/hosting';
import { Authenticator, SESSION_SECONDS, type Caller, type Seat } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import { Config } from '@remit/platform';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { Route } from './routes.js';
import { ENTER_PATH, Seals } from './seals.js';

type Host = Pick<Route, 'id' | 'workspaceId'>;

const TICKET_SECONDS = 60;
const STATE_SECONDS = 3600;

export const visitorOf = ({ person }: Caller, { memberId, role }: Seat): Visitor => ({
  id: memberId,
  email: person.email,
  role,
});

export const membersOnly = (): Refusal =>
  new Refusal('not_allowed', 'This app is for the members of its workspace. Open it in a browser, signed in as one.');

const localPath = (path: string | null): string => (path !== null && /^\/(?![/\\])[!-~]*$/.test(path) ? path : '/');

/** Apps under one domain can be one site to a browser, which then sends the cookies of one with the requests of another. */
function isOwnRequest({ method, headers }: IncomingMessage, origin: string): boolean {
  const from = headers['sec-fetch-site'];
  if (from === 'same-origin' || from === 'none') return true;
  if (headers.origin !== undefined) return headers.origin === origin;
  return from === undefined || (method === 'GET' && headers['sec-fetch-dest'] === 'document');
}

/**
 * Signs members in to one site's host. The host sends the browser to the console, which sends it back with a ticket,
 * good for that browser alone. The cookie that follows stands for the console's session, and ends with it.
 */
@Injectable()
export class Visitors {
  private readonly cookies: Record<'visit' | 'state', string>;

  constructor(
    private readonly config: Config,
    private readonly addresses: Addresses,
    private readonly authenticator: Authenticator,
    private readonly seals: Seals,
  ) {
    const prefix = addresses.secure ? '__Host-' : '';
    this.cookies = { visit: `${prefix}remit_visit`, state: `${prefix}remit_visit_state` };
  }

  /** The member behind a request, as of now. */
  async of(request: IncomingMessage, label: string, { id, workspaceId }: Host): Promise<Visitor | undefined> {
    const credential = this.seals.open(`visit ${id}`, this.cookie(request, 'visit'));
    if (credential === undefined || !isOwnRequest(request, this.addresses.urlOf(label))) return undefined;
    const caller = await this.authenticator.byCredential(credential);
    const seat = caller?.seats.find(({ workspace }) => workspace.id === workspaceId);
    return caller && seat && visitorOf(caller, seat);
  }

  sendToConsole(request: IncomingMessage, response: ServerResponse, label: string, to: string | null): void {
    const state = this.cookie(request, 'state') ?? randomBytes(16).toString('base64url');
    const query = new URLSearchParams({ site: label, state: hash('sha256', state, 'base64url'), to: localPath(to) });
    this.redirect(
      response,
      `${this.config.publicUrl}/visit?${query.toString()}`,
      this.setCookie('state', state, STATE_SECONDS),
    );
  }

  /** Where the console sends a member on to. */
  entrance(label: string, { id }: Host, credential: string, state: string, to: string): string {
    const ticket = this.seals.seal(`ticket ${id} ${state}`, credential, TICKET_SECONDS);
    return `${this.addresses.urlOf(label)}${ENTER_PATH}?${new URLSearchParams({ ticket, to }).toString()}`;
  }

  /** Trades a ticket for the cookie. Without a ticket it starts the round, which is how one signs in to a public app. */
  enter(request: IncomingMessage, response: ServerResponse, label: string, { id }: Host, query: URLSearchParams): void {
    if (!query.has('ticket')) return this.sendToConsole(request, response, label, query.get('to'));
    const state = hash('sha256', this.cookie(request, 'state') ?? randomBytes(16), 'base64url');
    const credential = this.seals.open(`ticket ${id} ${state}`, query.get('ticket'));
    if (credential === undefined) throw membersOnly();
    const visit = this.seals.seal(`visit ${id}`, credential, SESSION_SECONDS);
    this.redirect(response, localPath(query.get('to')), this.setCookie('visit', visit, SESSION_SECONDS));
  }

  private cookie({ headers }: IncomingMessage, kind: 'visit' | 'state'): string | undefined {
    return headers.cookie === undefined ? undefined : parseCookie(headers.cookie)[this.cookies[kind]];
  }

  private setCookie(kind: 'visit' | 'state', value: string, maxAge: number): string {
    return stringifySetCookie({
      name: this.cookies[kind],
      value,
      httpOnly: true,
      secure: this.addresses.secure,
      sameSite: 'lax',
      path: '/',
      maxAge,
    });
  }

  private redirect(response: ServerResponse, location: string, cookie: string): void {
    response.writeHead(303, { location, 'set-cookie': cookie, 'cache-control': 'no-store' }).end();
  }
}
