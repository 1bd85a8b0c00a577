import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Claims {
  readonly sub: string;
  readonly [claim: string]: unknown;
}

/** A real OpenID provider on loopback, at which whoever is `next` signs on without being asked anything. */
export class IdentityProvider {
  static readonly CLIENT = { client_id: 'remit', client_secret: 'a secret of the provider' };

  next: Claims = { sub: 'nobody' };
  private readonly key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
  readonly host: string;
  readonly issuer: string;

  private constructor(private readonly server: Server) {
    this.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
    this.issuer = `http://${this.host}`;
  }

  static async open(): Promise<IdentityProvider> {
    const server = createServer();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return new IdentityProvider(server);
  }

  /** Starts afresh, with Remit as its one client. */
  async serve(...redirectUris: string[]): Promise<void> {
    const { default: Provider } = await import('oidc-provider');
    const provider = new Provider(this.issuer, {
      clients: [{ ...IdentityProvider.CLIENT, redirect_uris: redirectUris }],
      claims: { email: ['email', 'email_verified'], profile: ['name', 'groups'] },
      jwks: { keys: [this.key] },
      cookies: { keys: ['test'] },
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
      findAccount: (_, accountId) => ({ accountId, claims: () => this.next }),
    });
    const callback = provider.callback();
    this.server.removeAllListeners('request').on('request', (request, response) => {
      // It remembers nobody, so each visit can be someone else's.
      request.headers.cookie &&= request.headers.cookie.replace(/_session[^;]*;?/g, '');
      if (!request.url?.startsWith('/interaction/')) return void callback(request, response);
      const accountId = this.next.sub;
      const grant = new provider.Grant({ accountId, clientId: IdentityProvider.CLIENT.client_id });
      grant.addOIDCScope('openid email profile');
      void grant
        .save()
        .then((grantId) =>
          provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId } }),
        );
    });
  }

  close(): void {
    this.server.close().closeAllConnections();
  }
}
