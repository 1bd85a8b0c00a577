import { Injectable } from '@nestjs/common';
import { VersionStore, type Session } from '@remit/database';
import { Credentials, GroupDirectory } from '@remit/identity';
import { quote, Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { Config, EgressRefused, objectionTo, Sealing } from '@remit/platform';
import { isFQDN } from 'class-validator';
import { fieldsOf } from '../workspace/policy.shapes.js';
import { Workspaces } from '../workspace/workspaces.js';
import { SsoProvider } from './sso.entity.js';
import { SECRET_PURPOSE, type SsoChange, type SsoFields, type SsoSettings } from './sso.shapes.js';

const PROVIDER = { kind: 'single sign-on' };
const AT_FIRST = {
  enabled: true,
  scope: 'openid email profile',
  domains: [],
  role: 'member',
  groups_claim: 'groups',
  groups: {},
} as const;

function domainOf(given: string): string {
  const domain = given.trim().toLowerCase().replace(/^@/, '');
  if (isFQDN(domain, { require_tld: false })) return domain;
  throw new Refusal('invalid', `${quote(given)} is not a domain, such as example.com.`);
}

/** A workspace's settings for single sign-on. */
@Injectable()
export class Providers {
  constructor(
    private readonly config: Config,
    private readonly versions: VersionStore,
    private readonly workspaces: Workspaces,
    private readonly groups: GroupDirectory,
    private readonly credentials: Credentials,
    private readonly sealing: Sealing,
  ) {}

  current(db: Session): Promise<SsoProvider | null> {
    return db.orm.findOneBy(SsoProvider, { workspaceId: db.workspace });
  }

  /** Each workspace has its own, or one workspace's provider could have another's codes sent to itself. */
  redirectUri(slug: string): string {
    return `${this.config.publicUrl}/sso/${slug}/callback`;
  }

  async settings({ db, seat }: Call): Promise<SsoSettings> {
    const provider = await this.current(db);
    const { slug } = seat.workspace;
    return {
      ...(provider ? await this.fieldsOf(db, provider) : { ...AT_FIRST, enabled: false }),
      confidential: Boolean(provider?.sealedClientSecret),
      redirect_uri: this.redirectUri(slug),
      sign_on_url: `${this.config.publicUrl}/sso/${slug}`,
    };
  }

  async set(call: Call, { sealed_client_secret: sealed, ...change }: SsoChange): Promise<void> {
    const { tx } = call;
    tx.lock('workspace');
    const old = await this.current(tx);
    const before = old ? await this.fieldsOf(tx, old) : undefined;
    const { issuer, client_id, enabled, scope, domains, role, groups_claim, groups } = {
      ...AT_FIRST,
      ...before,
      ...change,
    };
    if (issuer === undefined || client_id === undefined) throw new Refusal('invalid', 'Pass issuer and client_id.');
    if (enabled) this.checkIssuer(issuer);
    else if (fieldsOf((await this.workspaces.current(tx)).policy).sso_required) {
      throw new Refusal('in_use', 'The policy requires single sign-on. Change that first, with workspace_policy_set.');
    }
    if (sealed !== undefined && (await this.sealing.open(tx.workspace, sealed, SECRET_PURPOSE)) === undefined) {
      throw new Refusal(
        'not_sealed',
        "The client secret is not sealed to this workspace's key. Set it in the console.",
      );
    }

    const pairs: SsoProvider['groups'] = [];
    for (const [value, group] of Object.entries<string>(groups))
      pairs.push([value, (await this.groups.find(tx, group)).id]);
    const provider: SsoProvider = {
      ...{ workspaceId: tx.workspace, id: old?.id ?? call.newId(), version: (old?.version ?? 0) + 1 },
      ...{ enabled, issuer, clientId: client_id, role, groupsClaim: groups_claim, groups: pairs },
      scope: [...new Set(['openid', ...scope.split(/[\s,]+/).filter(Boolean)])].join(' '),
      domains: [...new Set(domains.map(domainOf))],
      // A stored secret is never sent to another provider than the one that it was given for.
      sealedClientSecret: sealed ?? (old?.issuer === issuer ? old.sealedClientSecret : null),
    };
    await tx.orm.upsert(SsoProvider, provider, ['workspaceId']);
    if (old && (!enabled || old.issuer !== issuer)) this.credentials.endSignOns(tx);
    const after = { ...(await this.fieldsOf(tx, provider)), ...(sealed !== undefined && { secret: 'replaced' }) };
    const { id, version } = provider;
    this.versions.append(call, PROVIDER, [
      { action: old ? 'update' : 'create', id, label: issuer, version, before: before && { ...before }, after },
    ]);
  }

  private checkIssuer(issuer: string): void {
    if (!URL.canParse(issuer)) throw new Refusal('invalid', `The issuer ${quote(issuer)} is not a URL.`);
    const url = new URL(issuer);
    const objection = objectionTo(url, this.config.egressAllow);
    if (objection) throw new Refusal('invalid', new EgressRefused(url.host, objection).message);
  }

  private async fieldsOf(db: Session, provider: SsoProvider): Promise<Required<SsoFields>> {
    const { enabled, issuer, clientId, scope, domains, role, groupsClaim } = provider;
    const names = new Map((await this.groups.all(db)).map(({ id, name }) => [id, name]));
    const groups = Object.fromEntries(provider.groups.map(([value, id]) => [value, names.get(id) ?? id]));
    return { enabled, issuer, client_id: clientId, scope, domains, role, groups_claim: groupsClaim, groups };
  }
}
