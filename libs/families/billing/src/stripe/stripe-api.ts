import { Injectable } from '@nestjs/common';
import { Refusal } from '@remit/kernel';
import { Config, SetupError } from '@remit/platform';
import type Stripe from 'stripe';

/** Marks the payments that Remit began, among all that the operator's Stripe account takes. */
export const OURS = { remit: 'top-up' };

/** The operator's own Stripe account, if they have configured one. */
@Injectable()
export class StripeApi {
  readonly configured: boolean;
  private opened: Promise<Stripe> | undefined;

  constructor(private readonly config: Config) {
    const { STRIPE_SECRET_KEY, STRIPE_WEBHOOK_SECRET } = config.settings;
    this.configured = STRIPE_SECRET_KEY !== undefined;
    if (this.configured && STRIPE_WEBHOOK_SECRET === undefined) {
      throw new SetupError('STRIPE_SECRET_KEY needs STRIPE_WEBHOOK_SECRET, or payments would never be credited.');
    }
    // Loading its package takes longer than a call may.
    if (this.configured) void this.client();
  }

  checkConfigured(): void {
    if (!this.configured) throw new Refusal('invalid', 'This server takes no cards. Ask an operator for credit.');
  }

  client(): Promise<Stripe> {
    const { STRIPE_SECRET_KEY = '', STRIPE_API_URL } = this.config.settings;
    const url = URL.parse(STRIPE_API_URL ?? '');
    const protocol = url?.protocol === 'http:' ? 'http' : 'https';
    const place =
      url && ({ host: url.hostname, port: url.port || { http: 80, https: 443 }[protocol], protocol } as const);
    return (this.opened ??= import('stripe').then(
      ({ default: Client }) => new Client(STRIPE_SECRET_KEY, { ...place, telemetry: false, timeout: 20_000 }),
    ));
  }

  /** The event in a request's body, if Stripe signed it just now. */
  async verified(body: string, signature: string): Promise<Stripe.Event | undefined> {
    const { webhooks } = await this.client();
    return webhooks
      .constructEventAsync(body, signature, this.config.settings.STRIPE_WEBHOOK_SECRET ?? '')
      .catch(() => undefined);
  }
}
