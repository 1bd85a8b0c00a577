import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

const WEBHOOK_SECRET = 'whsec_stand_in';

interface Payment {
  readonly id: string;
  readonly customer: string | null;
  readonly amount_received: number;
  readonly currency: string | null;
  readonly payment_method: string;
  readonly created: number;
  readonly metadata: Readonly<Record<string, string | null>>;
}

type Answer = [status: number, body: object];

/** As much of Stripe as Remit's own billing uses, on loopback. Its events are signed by Stripe's library. */
export class StripeStandIn {
  /** The server that gets the events. */
  remit = '';
  declines = false;
  /** Each request to charge a saved card, whether it succeeded or not. */
  readonly charges: Payment[] = [];
  readonly checkouts: { payment: Payment; back: string }[] = [];
  private readonly answers = new Map<unknown, Answer>();
  private serial = 0;

  private constructor(private readonly server: Server) {
    server.on('request', (request: IncomingMessage, response: ServerResponse) => void this.serve(request, response));
  }

  static async open(): Promise<StripeStandIn> {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    return new StripeStandIn(server);
  }

  get env(): Record<string, string> {
    return {
      STRIPE_SECRET_KEY: 'sk_test_stand_in',
      STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET,
      STRIPE_API_URL: this.origin,
    };
  }

  private get origin(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Returns the status of Remit's answer. */
  async announce(outcome: 'succeeded' | 'payment_failed', payment: Payment, secret = WEBHOOK_SECRET): Promise<number> {
    const { default: Stripe } = await import('stripe');
    const event = {
      id: `evt_${++this.serial}`,
      object: 'event',
      type: `payment_intent.${outcome}`,
      data: { object: payment },
    };
    const payload = JSON.stringify(event, null, 2);
    const headers = { 'stripe-signature': Stripe.webhooks.generateTestHeaderString({ payload, secret }) };
    return (await fetch(`${this.remit}/stripe/events`, { method: 'POST', headers, body: payload })).status;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url = '', method, headers } = request;
    const form = new URLSearchParams(await text(request));
    const checkout = this.checkouts[Number(/^\/pay\/(\d+)$/.exec(url)?.[1])];
    if (checkout && method === 'GET') {
      response.writeHead(200, { 'content-type': 'text/html' }).end('<form method="post"><button>Pay</button></form>');
    } else if (checkout) {
      await this.announce('succeeded', checkout.payment);
      response.writeHead(303, { location: checkout.back }).end();
    } else {
      const key = headers['idempotency-key'] ?? Symbol();
      const [status, body] = this.answers.get(key) ?? this.answer(url, form);
      this.answers.set(key, [status, body]);
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    }
  }

  private answer(url: string, form: URLSearchParams): Answer {
    const created = ++this.serial;
    const made = { id: `pi_${created}`, created, customer: form.get('customer') };
    if (url === '/v1/customers') return [200, { id: `cus_${created}` }];
    if (url.startsWith('/v1/payment_methods/pm_')) {
      return [200, { card: { last4: url.slice(-4), brand: 'visa', exp_year: 2031, fingerprint: 'card-fingerprint' } }];
    }
    if (url === '/v1/checkout/sessions') {
      const payment = {
        ...{ ...made, payment_method: `pm_${4000 + created}` },
        amount_received: Number(form.get('line_items[0][price_data][unit_amount]')),
        currency: form.get('line_items[0][price_data][currency]'),
        metadata: { remit: form.get('payment_intent_data[metadata][remit]') },
      };
      const number = this.checkouts.push({ payment, back: form.get('success_url') ?? '' }) - 1;
      return [200, { id: `cs_${created}`, url: `${this.origin}/pay/${number}` }];
    }
    if (url !== '/v1/payment_intents')
      return [404, { error: { type: 'invalid_request_error', message: 'No such URL.' } }];
    const payment = {
      ...{ ...made, payment_method: form.get('payment_method') ?? '', currency: form.get('currency') },
      amount_received: Number(form.get('amount')),
      metadata: { remit: form.get('metadata[remit]'), reload: form.get('metadata[reload]') },
    };
    this.charges.push(payment);
    if (!this.declines) return [200, { ...payment, status: 'succeeded' }];
    return [402, { error: { type: 'card_error', code: 'card_declined', message: 'Your card was declined.' } }];
  }
}
