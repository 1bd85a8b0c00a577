import { isDeepStrictEqual } from 'node:util';
import Stripe from 'stripe';
import type { Recorded, Recorder } from '../recorder.js';
import type { Imported } from './imported.js';

const VERSION = '2023-08-16';

const customer = {
  name: "Zoë O'Neil & Söhne (GmbH) 100%",
  email: 'a+b@example.com',
  metadata: { 'order id': '6735', 'a&b=c': 'x' },
  preferred_locales: ['de', 'en'],
  address: { line1: '1 Main St', city: 'San José' },
  expand: [],
};
const session = {
  mode: 'payment' as const,
  success_url: 'https://example.com/done?id={CHECKOUT_SESSION_ID}',
  line_items: [
    { price: 'price_1', quantity: 2 },
    { quantity: 1, price_data: { currency: 'eur', unit_amount: 0, product_data: { name: 'Tea', images: ['a', 'b'] } } },
  ],
  allow_promotion_codes: false,
};
const unset = { description: null, metadata: { old: null }, shipping: '' };
const listing = { limit: 3, created: { gte: 1_700_000_000 }, expand: ['data.customer', 'data.invoice'] };
const search = { query: 'email:\'a+b@example.com\' AND name~"x y"' };

const CASES: [tool: string, params: object, theirs: (stripe: Stripe) => Promise<unknown>][] = [
  ['post_customers', customer, (stripe) => stripe.customers.create(customer)],
  [
    'post_customers_customer',
    { customer: 'cus_1', ...unset },
    (stripe) => stripe.rawRequest('POST', '/v1/customers/cus_1', unset),
  ],
  ['get_customers_customer', { customer: 'cus 1/2' }, (stripe) => stripe.customers.retrieve('cus 1/2')],
  ['delete_customers_customer', { customer: 'cus_1' }, (stripe) => stripe.customers.del('cus_1')],
  ['get_customers_search', search, (stripe) => stripe.customers.search(search)],
  ['get_charges', listing, (stripe) => stripe.charges.list(listing)],
  ['get_balance', {}, (stripe) => stripe.balance.retrieve()],
  ['post_checkout_sessions', session, (stripe) => stripe.checkout.sessions.create(session)],
  ['post_refunds', { charge: 'ch_1', amount: 500 }, (stripe) => stripe.refunds.create({ charge: 'ch_1', amount: 500 })],
  ['post_payment_intents_intent_cancel', { intent: 'pi_1' }, (stripe) => stripe.paymentIntents.cancel('pi_1')],
  [
    'delete_subscriptions_subscription_exposed_id',
    { subscription_exposed_id: 'sub_1', prorate: true, cancellation_details: { comment: 'Too dear' } },
    (stripe) => stripe.subscriptions.cancel('sub_1', { prorate: true, cancellation_details: { comment: 'Too dear' } }),
  ],
];

/** All that Stripe goes by. The order of the fields is not among that. */
function essenceOf({ method, url, headers, body }: Recorded): object {
  const [path, query = ''] = url.split('?');
  const { authorization, 'stripe-version': version, 'idempotency-key': key, 'content-type': type } = headers;
  return {
    ...{ method, path, authorization, version, query: query.split('&').sort(), body: body.split('&').sort() },
    ...(method === 'POST' && { keyed: key !== undefined, type }),
  };
}

/** Makes the same calls through Remit and through the `stripe` package, and compares what arrives. */
export async function checkAgainstStripe(imported: Imported, recorder: Recorder): Promise<string[]> {
  const { hostname: host, port } = new URL(recorder.origin);
  const apiVersion = VERSION as Stripe.LatestApiVersion;
  const stripe = new Stripe('sk_test_corpus', { host, port, protocol: 'http', apiVersion, telemetry: false });
  const faults: string[] = [];
  for (const [tool, params, theirs] of CASES) {
    recorder.reset();
    await theirs(stripe);
    const answer = await imported.call(`api_${tool}`, params);
    const [wanted, sent] = recorder.requests.map(essenceOf);
    if (!isDeepStrictEqual(sent, wanted)) faults.push(`${tool}: ${answer.message ?? JSON.stringify({ sent, wanted })}`);
  }
  return faults;
}
