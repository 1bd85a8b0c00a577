import { createECDH } from 'node:crypto';
import { Logger } from '@nestjs/common';
import { EFFECTS } from '@remit/kernel';
import type { Config, Egress, Keyring } from '@remit/platform';
import Provider, { errors, type ClientMetadata, type JWK } from 'oidc-provider';
import type { Authenticator } from '../authenticator.js';
import { DEFAULT_GRANT_DAYS } from '../grants.js';
import { markup, plainPage } from '../http/plain-page.js';
import type { OAuthStore, StoreEvents } from './oauth-store.js';
import { audienceOf } from './protected-resource.js';

const HOUR = 3600;
const DAY = 24 * HOUR;
const GRANT_TYPES = ['authorization_code', 'refresh_token'];
const OFFLINE = "If this server cannot reach the client's site, its operator can set REMIT_CLIENT_DOCUMENTS=false.";
const OFF = { enabled: false };

export interface ProviderParts extends Pick<StoreEvents, 'onGrantEnded'> {
  readonly config: Config;
  readonly keyring: Keyring;
  readonly store: OAuthStore;
  readonly authenticator: Authenticator;
  readonly egress: Egress;
}

/** The library wants a key for ID tokens, of which Remit issues none. */
function signingKey(keyring: Keyring): JWK {
  const secret = keyring.derive('oauth signing key');
  const pair = createECDH('prime256v1');
  pair.setPrivateKey(secret);
  const point = pair.getPublicKey();
  const [d, x, y] = [secret, point.subarray(1, 33), point.subarray(33)].map((part) => part.toString('base64url'));
  return { kty: 'EC', crv: 'P-256', d, x, y };
}

/** Reads a client's description as MCP clients mean it, and drops what they list for other servers. */
function adapt(client: ClientMetadata): void {
  const uris: unknown[] = Array.isArray(client.redirect_uris) ? client.redirect_uris : [];
  // A native client may use a scheme of its own and any loopback port, and may not use http elsewhere.
  client.application_type = uris.every((uri) => String(uri).startsWith('https:')) ? 'web' : 'native';
  client.grant_types = GRANT_TYPES;
  client.id_token_signed_response_alg = 'ES256';
  delete client.scope;
}

export function createProvider({
  config,
  keyring,
  store,
  authenticator,
  egress,
  onGrantEnded,
}: ProviderParts): Provider {
  const audience = audienceOf(config);
  const alreadyUsed = (): Error => new errors.InvalidGrant('authorization code already consumed');
  const provider = new Provider(config.publicUrl, {
    adapter: (model) => store.adapterFor(model, { alreadyUsed, onGrantEnded }),
    jwks: { keys: [signingKey(keyring)] },
    cookies: { keys: [keyring.derive('oauth cookies').toString('base64')] },
    fetch: (url, init) => egress.fetch(url instanceof Request ? url.url : url, init),
    routes: {
      authorization: '/oauth/authorize',
      token: '/oauth/token',
      registration: '/oauth/register',
      revocation: '/oauth/revoke',
      jwks: '/oauth/jwks',
    },
    scopes: [...EFFECTS],
    responseTypes: ['code'],
    pkce: { required: () => true },
    clientAuthMethods: ['none', 'client_secret_basic', 'client_secret_post', 'private_key_jwt'],
    clientBasedCORS: () => true,
    extraClientMetadata: { properties: ['software_id'], validator: (...[, , , client]) => adapt(client) },
    features: {
      ...{ devInteractions: OFF, userinfo: OFF, rpInitiatedLogout: OFF, pushedAuthorizationRequests: OFF, dPoP: OFF },
      registration: { enabled: true, issueRegistrationAccessToken: false },
      revocation: { enabled: true, allowedPolicy: (_, client, token) => token.clientId === client.clientId },
      clientIdMetadataDocument: { enabled: config.settings.REMIT_CLIENT_DOCUMENTS, ack: 'draft-03' },
      resourceIndicators: {
        defaultResource: () => audience,
        useGrantedResource: () => true,
        getResourceServerInfo: (_, resource) => {
          if (resource !== audience) throw new errors.InvalidTarget(`tokens are issued only for ${audience}`);
          return { audience, scope: EFFECTS.join(' '), accessTokenFormat: 'opaque' };
        },
      },
    },
    interactions: { url: (_, { uid }) => `/consent/${uid}` },
    findAccount: async (_, accountId, token) => {
      const caller = await authenticator.again(accountId, token?.grantId ?? null);
      return caller && { accountId, claims: () => ({ sub: accountId }) };
    },
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    revokeGrantPolicy: () => true,
    expiresWithSession: () => false,
    ttl: {
      ...{ AuthorizationCode: 60, AccessToken: HOUR, RefreshToken: 30 * DAY },
      ...{ Interaction: HOUR, Session: HOUR, Grant: DEFAULT_GRANT_DAYS * DAY },
    },
    renderError: (context, { error, error_description = error }) => {
      const advice = markup`<p>The reason: ${error_description}.</p><p>${error_description.includes('document fetch') ? OFFLINE : 'Start again from your client.'}</p>`;
      context.type = 'html';
      context.body = plainPage(context.res, 'The client could not be connected', advice);
    },
  });
  // OAuthServer states the public origin in the forwarding headers of every request that it passes on.
  provider.proxy = true;
  provider.on('server_error', (_, error) => Logger.error(error.message, error.stack, 'OAuth'));
  return provider;
}
