import { Injectable } from '@nestjs/common';
import { checkStorable, Refusal } from '@remit/kernel';
import { Config, Egress, EgressFailure, Sealing } from '@remit/platform';
import type { Configuration } from 'openid-client';
import { Providers } from './providers.js';
import type { SsoProvider } from './sso.entity.js';
import { SECRET_PURPOSE } from './sso.shapes.js';

type OpenId = typeof import('openid-client');

/** What ties a provider's answer to the browser that asked. */
export interface Attempt {
  readonly slug: string;
  readonly state: string;
  readonly nonce: string;
  readonly verifier: string;
}

/** What a provider says about someone. */
export interface Assertion {
  readonly issuer: string;
  readonly subject: string;
  /** Left out if the provider says that it has not verified it. */
  readonly email?: string;
  readonly name?: string;
  /** The values of the groups claim that the workspace has mapped. */
  readonly groups: readonly string[];
}

function explain(error: unknown): Refusal {
  let reason = 'an unknown failure';
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof EgressFailure) return new Refusal('forbidden', cause.message);
    if (cause instanceof Refusal) return cause;
    reason = 'error' in cause && typeof cause.error === 'string' ? cause.error : cause.message;
  }
  return new Refusal('forbidden', `Single sign-on failed: ${reason}. Try again, or tell the workspace's owner.`);
}

const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** Speaks OpenID Connect to a workspace's provider: the code flow with PKCE, through the one way out. */
@Injectable()
export class RelyingParty {
  constructor(
    private readonly config: Config,
    private readonly egress: Egress,
    private readonly sealing: Sealing,
    private readonly providers: Providers,
  ) {}

  begin(provider: SsoProvider, slug: string): Promise<{ url: string; attempt: Attempt }> {
    return this.speak(provider, async (openid, client) => {
      const [state, nonce, verifier] = [openid.randomState(), openid.randomNonce(), openid.randomPKCECodeVerifier()];
      const url = openid.buildAuthorizationUrl(client, {
        ...{ redirect_uri: this.providers.redirectUri(slug), scope: provider.scope, state, nonce },
        code_challenge: await openid.calculatePKCECodeChallenge(verifier),
        code_challenge_method: 'S256',
      });
      return { url: url.href, attempt: { slug, state, nonce, verifier } };
    });
  }

  /** @param callback The path and query with which the browser came back. */
  finish(provider: SsoProvider, { state, nonce, verifier }: Attempt, callback: string): Promise<Assertion> {
    return this.speak(provider, async (openid, client) => {
      const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
      const tokens = await openid.authorizationCodeGrant(client, new URL(callback, this.config.publicUrl), checks);
      const signed = tokens.claims();
      if (!signed) throw new Error('the provider sent no ID token');
      const { groupsClaim, groups } = provider;
      const lacking = signed.email === undefined || (groups.length > 0 && signed[groupsClaim] === undefined);
      const asks = lacking && client.serverMetadata().userinfo_endpoint !== undefined;
      const claims = { ...(asks && (await openid.fetchUserInfo(client, tokens.access_token, signed.sub))), ...signed };

      const values: unknown[] = [claims[groupsClaim]].flat();
      const assertion = {
        ...{ issuer: provider.issuer, subject: signed.sub, name: text(claims.name)?.slice(0, 200) },
        email: [false, 'false'].some((no) => no === claims.email_verified) ? undefined : text(claims.email),
        groups: groups.map(([value]) => value).filter((value) => values.includes(value)),
      };
      checkStorable(assertion);
      return assertion;
    });
  }

  private async speak<Result>(
    { workspaceId, issuer, clientId, sealedClientSecret: sealed }: SsoProvider,
    talk: (openid: OpenId, client: Configuration) => Promise<Result>,
  ): Promise<Result> {
    const openid = await import('openid-client');
    const secret = sealed === null ? undefined : await this.sealing.open(workspaceId, sealed, SECRET_PURPOSE);
    if (sealed !== null && secret === undefined) {
      throw new Refusal(
        'unopened',
        "The key that the client secret was sealed to is gone. The workspace's owner sets it again.",
      );
    }
    try {
      const client = await openid.discovery(new URL(issuer), clientId, secret, undefined, {
        [openid.customFetch]: (url, init) => this.egress.fetch(url, init),
        // eslint-disable-next-line @typescript-eslint/no-deprecated -- The way out decides where http will do.
        execute: [openid.allowInsecureRequests, openid.enableNonRepudiationChecks],
      });
      return await talk(openid, client);
    } catch (error) {
      throw explain(error);
    }
  }
}
