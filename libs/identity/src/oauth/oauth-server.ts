import { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { clip, Refusal, type Effect } from '@remit/kernel';
import { Config, Egress, Keyring } from '@remit/platform';
import type { Request, Response } from 'express';
import type Provider from 'oidc-provider';
import type { Interaction } from 'oidc-provider';
import { Authenticator } from '../authenticator.js';
import type { Grant } from '../grant.entity.js';
import { readText } from '../http/body.js';
import { OAuthStore, type StoreEvents } from './oauth-store.js';
import { audienceOf, canonicalResource, effectsIn, effectsUpTo } from './protected-resource.js';

/** A client's wish to act for the person at this browser. */
export interface Authorization {
  /** What the client calls itself. */
  readonly client: string;
  /** The host that publishes the client's description. Null if it registered itself, so that nobody vouches for it. */
  readonly publisher: string | null;
  readonly redirectUri: string;
  /** The strongest effect that it asks for. */
  readonly effect: Effect;
  /** Each of these ends the authorization, and returns the URL that leads the browser back to the client. */
  allow(grant: Grant): Promise<string>;
  deny(): Promise<string>;
}

/** The OAuth 2.1 authorization server. Its library is loaded with the first request that needs it. */
@Injectable()
export class OAuthServer {
  private loaded: Promise<Provider> | undefined;
  private readonly listeners: StoreEvents['onGrantEnded'][] = [];

  constructor(
    private readonly config: Config,
    private readonly keyring: Keyring,
    private readonly store: OAuthStore,
    private readonly authenticator: Authenticator,
    private readonly egress: Egress,
  ) {}

  /** Hears when a client revokes its token, or when a code or refresh token is reused. */
  onGrantEnded(listener: StoreEvents['onGrantEnded']): void {
    this.listeners.push(listener);
  }

  async serve(request: Request, response: Response): Promise<void> {
    const url = new URL(request.originalUrl, this.config.publicUrl);
    // Limits go by the path that was routed, so the library must not read another into it.
    if (url.pathname !== request.path) throw new Refusal('not_found', 'Nothing answers at this address.');
    const endpoint = url.pathname.toLowerCase().replace(/\/$/, '');
    let body = await readText(request, response);
    if (endpoint === '/oauth/authorize') {
      this.nameAudience(url.searchParams);
      url.searchParams.set('scope', effectsIn(url.searchParams.get('scope')).join(' '));
    } else if (endpoint === '/oauth/token') {
      const form = this.nameAudience(new URLSearchParams(body));
      // A token has its grant's scope, and the answer says which that is.
      form.delete('scope');
      body = form.toString();
    }
    await (await this.provider()).callback()(this.restated(request, url, body), response);
  }

  /** The authorization with this id, if it is still open and began in this very browser. */
  async authorization(id: string, request: Request, response: Response): Promise<Authorization> {
    const provider = await this.provider();
    const interaction = await provider.interactionDetails(request, response).catch((error: unknown) => {
      if (error instanceof Refusal) throw error;
    });
    const client = interaction && (await provider.Client.find(String(interaction.params.client_id)));
    if (interaction?.uid !== id || interaction.result || !client) {
      throw new Refusal(
        'expired',
        'This request is over, or it began in another browser. Start again from your client.',
      );
    }
    const { clientId, clientName = '' } = client;
    const publisher = URL.canParse(clientId) ? new URL(clientId).host : null;
    const finish = (result: NonNullable<Interaction['result']>): Promise<string> =>
      provider.interactionResult(request, response, result, { mergeWithLastSubmission: false });

    return {
      client: clip(clientName.replace(/\p{C}/gu, '').trim(), 80) || (publisher ?? 'Unnamed client'),
      publisher,
      redirectUri: String(interaction.params.redirect_uri),
      effect: effectsIn(interaction.params.scope).at(-1) ?? 'read',
      deny: () => finish({ error: 'access_denied', error_description: 'The person said no.' }),
      allow: async ({ id: grantId, personId: accountId, effect }) => {
        const grant = Object.assign(new provider.Grant({ accountId, clientId }), { jti: grantId });
        const granted = effectsUpTo(effect);
        const withheld = effectsIn(interaction.params.scope).filter((each) => !granted.includes(each));
        grant.addOIDCScope(granted.join(' '));
        grant.addResourceScope(audienceOf(this.config), granted.join(' '));
        for (const scope of withheld) {
          grant.rejectOIDCScope(scope);
          grant.rejectResourceScope(audienceOf(this.config), scope);
        }
        await Promise.all([grant.save(), this.store.keepClient(clientId)]);
        return finish({ login: { accountId, remember: false }, consent: { grantId } });
      },
    };
  }

  private nameAudience(params: URLSearchParams): URLSearchParams {
    const resources = new Set(params.getAll('resource').map((resource) => canonicalResource(resource, this.config)));
    params.delete('resource');
    for (const resource of resources) params.append('resource', resource);
    return params;
  }

  /** The request as the library should see it: addressed to the public origin, whatever proxy it came through. */
  private restated({ socket, method, headers }: Request, url: URL, body: string): IncomingMessage {
    const message = Object.assign(new IncomingMessage(socket), {
      method,
      url: url.pathname + url.search,
      complete: true,
    });
    message.headers = {
      ...headers,
      'content-length': String(Buffer.byteLength(body)),
      'content-encoding': undefined,
      'x-forwarded-host': url.host,
      'x-forwarded-proto': url.protocol.slice(0, -1),
    };
    message.push(body);
    message.push(null);
    return message;
  }

  private provider(): Promise<Provider> {
    const { config, keyring, store, authenticator, egress } = this;
    const onGrantEnded = async (personId: string, grantId: string): Promise<void> => {
      for (const listener of this.listeners) await listener(personId, grantId);
    };
    this.loaded ??= import('./create-provider.js').then(({ createProvider }) =>
      createProvider({ config, keyring, store, authenticator, egress, onGrantEnded }),
    );
    return this.loaded;
  }
}
