import { Injectable } from '@nestjs/common';
import type { Session, Transaction } from '@remit/database';
import { Secrets, type Obtained } from '@remit/egress';
import { clip, Refusal, type JsonObject } from '@remit/kernel';
import { Egress, EgressFailure } from '@remit/platform';
import { hostsOf, type Service } from '../connection/connection.js';
import { objectOf, textOf } from '../description/loose.js';

export const ACCESS = 'access token';
export const REFRESH = 'refresh token';

/** Whose tokens are: the connection's own, or one person's, which lie under the connection's. */
export const tokenOwner = ({ id }: Service, personId?: string): string =>
  [id, 'tokens', personId ?? []].flat().join('/');

export const basic = (user: string, password: string): string =>
  `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

/** What an authorization and a token request both say of the API that they are for. */
export function purposeOf({ settings: { kind, base_url, auth } }: Service): Record<string, string> {
  const scope = auth.scopes?.join(kind === 'shopify' ? ',' : ' ');
  return { ...(scope && { scope }), ...(auth.audience && { audience: auth.audience }), ...resourceOf(kind, base_url) };
}

const resourceOf = (kind: string, url: string): Record<string, string> => (kind === 'mcp' ? { resource: url } : {});

/** The service no longer knows the code or the refresh token. */
export class GrantEnded extends Refusal {}

interface Tokens {
  readonly access: Obtained;
  readonly refresh?: string;
}

function fieldsIn(text: string): JsonObject {
  try {
    return objectOf(JSON.parse(text));
  } catch {
    return {};
  }
}

/** A connection as the client of its service's token endpoint. */
@Injectable()
export class OAuth {
  constructor(
    private readonly egress: Egress,
    private readonly secrets: Secrets,
  ) {}

  async forClient(db: Session, service: Service): Promise<Obtained> {
    return (await this.exchange(db, service, { grant_type: 'client_credentials', ...purposeOf(service) })).access;
  }

  /** Trades a code or a refresh token for a person's access token, and keeps the refresh token that comes with it. */
  async forPerson(
    tx: Transaction,
    service: Service,
    personId: string,
    grant: Record<string, string>,
  ): Promise<Obtained> {
    const { kind, base_url } = service.settings;
    const { access, refresh } = await this.exchange(tx, service, { ...grant, ...resourceOf(kind, base_url) });
    if (refresh)
      await this.secrets.keep(tx, tokenOwner(service, personId), {
        name: REFRESH,
        value: refresh,
        hosts: access.hosts,
      });
    return access;
  }

  private async exchange(db: Session, service: Service, grant: Record<string, string>): Promise<Tokens> {
    const { token_url: url = '', client_id = '', client_auth } = service.settings.auth;
    // A public client has no secret.
    const secret = await this.secrets.find(db, service.id, service.name);
    const inHeader = secret && client_auth !== 'body';
    const client = inHeader ? {} : { client_id, ...(secret && { client_secret: secret.value }) };
    const failed = (why: string): string => `${new URL(url).host} gave ${service.name} no token: ${why}`;
    const reply = await this.egress
      .send({
        ...{ url, method: 'POST', secrets: secret ? [secret] : [], timeoutMs: 4_000, maxBytes: 2 ** 20, redirects: 0 },
        headers: {
          ...{ accept: 'application/json', 'content-type': 'application/x-www-form-urlencoded' },
          ...(inHeader && { authorization: basic(encodeURIComponent(client_id), encodeURIComponent(secret.value)) }),
        },
        body: new URLSearchParams({ ...grant, ...client }).toString(),
      })
      .catch((error: unknown) => {
        const passing = error instanceof EgressFailure && (error.sent || error.code === 'unavailable');
        throw passing ? new Refusal('token', failed(error.message)) : error;
      });

    const { access_token, refresh_token, expires_in, error } = fieldsIn(reply.body.toString());
    const value = textOf(access_token);
    if (reply.status >= 300 || value === undefined) {
      // Only the error's code is passed on, since the rest may repeat a token.
      const message = failed(
        `it answered ${reply.status} ${clip(/^\w+/.exec(textOf(error) ?? '')?.[0] ?? '', 40)}`.trim(),
      );
      const next = "Check the client's id and secret on the connection's setup page.";
      throw error === 'invalid_grant'
        ? new GrantEnded('token', `${message}.`)
        : new Refusal('token', `${message}. ${next}`);
    }
    const seconds = Number(expires_in);
    const expiresAt =
      seconds > 0 && seconds < 1e9 ? new Date(Date.now() + Math.max(seconds * 0.9, seconds - 60) * 1000) : undefined;
    return { access: { value, expiresAt, hosts: hostsOf(service.settings) }, refresh: textOf(refresh_token) };
  }
}
