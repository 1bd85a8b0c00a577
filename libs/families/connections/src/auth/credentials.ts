import { Injectable } from '@nestjs/common';
import { Transaction, type Session } from '@remit/database';
import { Secrets } from '@remit/egress';
import { Refusal } from '@remit/kernel';
import { Config, type OpenSecret } from '@remit/platform';
import type { Service, Settings } from '../connection/connection.js';
import { ACCESS, basic, GrantEnded, OAuth, REFRESH, tokenOwner } from './oauth.js';

export const SHOPIFY_HEADER = 'X-Shopify-Access-Token';

interface Addressed {
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
}

/** A request's address and headers with the secret in its place, instead of anything else of that name. */
export function withSecret({ kind, auth }: Settings, { url, headers }: Addressed, secret?: OpenSecret): Addressed {
  if (!secret) return { url, headers };
  const { type, name = '', username, prefix } = auth;
  const inHeader = (header: string, value: string): Addressed => ({
    url,
    headers: { ...headers, [header.toLowerCase()]: value },
  });
  if (type === 'basic')
    return inHeader('authorization', username ? basic(username, secret.value) : basic(secret.value, ''));
  if (kind === 'shopify') return inHeader(SHOPIFY_HEADER, secret.value);
  if (type !== 'api_key') return inHeader('authorization', `Bearer ${secret.value}`);
  const key = prefix ? `${prefix} ${secret.value}` : secret.value;
  if (auth.in !== 'query') return inHeader(name, key);
  const address = new URL(url);
  const others = address.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !new URLSearchParams(pair).has(name));
  address.search = [...others, `${encodeURIComponent(name)}=${encodeURIComponent(key)}`].join('&');
  return { url: address.href, headers };
}

/** Finds the secret or token with which a person's call of a connection is made. */
@Injectable()
export class Credentials {
  constructor(
    private readonly config: Config,
    private readonly secrets: Secrets,
    private readonly oauth: OAuth,
  ) {}

  /** @param rejected A token that the service has just turned down. */
  async of(db: Session, service: Service, personId: string, rejected?: OpenSecret): Promise<OpenSecret | undefined> {
    switch (service.settings.auth.type) {
      case 'none':
        return undefined;
      case 'per_person':
        return this.ofPerson(db, service, personId, rejected);
      case 'client_credentials':
        // A transaction may have just changed the client, and nothing outside it can see that yet.
        if (db instanceof Transaction) return { name: ACCESS, ...(await this.oauth.forClient(db, service)) };
        return this.secrets.obtain(
          db.workspace,
          tokenOwner(service),
          ACCESS,
          (tx) => this.oauth.forClient(tx, service),
          rejected,
        );
      default:
        return this.secrets.open(db, service.id, service.name);
    }
  }

  async isLinked(db: Session, service: Service, personId: string): Promise<boolean> {
    return (await this.secrets.list(db, tokenOwner(service, personId))).length > 0;
  }

  private async ofPerson(db: Session, service: Service, personId: string, rejected?: OpenSecret): Promise<OpenSecret> {
    const owner = tokenOwner(service, personId);
    const kept = await this.secrets.find(db, owner, ACCESS);
    if (kept && kept.value !== rejected?.value) return kept;
    const page = `${this.config.publicUrl}/connections/${service.name}`;
    const unlinked = new Refusal(
      'no_secret',
      `${service.name} acts as each person, and no account is linked for you. Link one at ${page}.`,
    );
    if (!(await this.secrets.find(db, owner, REFRESH))) throw unlinked;
    const renew = async (tx: Transaction): ReturnType<OAuth['forPerson']> => {
      const { value } = await this.secrets.open(tx, owner, REFRESH);
      return this.oauth.forPerson(tx, service, personId, { grant_type: 'refresh_token', refresh_token: value });
    };
    return this.secrets.obtain(db.workspace, owner, ACCESS, renew, rejected).catch((error: unknown) => {
      throw error instanceof GrantEnded ? unlinked : error;
    });
  }
}
