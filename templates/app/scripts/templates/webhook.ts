import { literal } from '../kit/names';
import type { Thing } from '../kit/things';

/** For each way of signing: the shape of its events, where their kind is, and a sample. */
export const SENDERS = {
  stripe: {
    event: 'z.looseObject({ id: z.string(), type: z.string(), data: z.looseObject({ object: z.looseObject({}) }) })',
    kind: 'event.type',
    sample: { id: 'evt_1', type: 'invoice.paid', data: { object: { id: 'in_1' } } },
  },
  shopify: { event: 'z.looseObject({})', kind: "c.req.header('X-Shopify-Topic')", sample: { id: 1 } },
  github: { event: 'z.looseObject({})', kind: "c.req.header('X-GitHub-Event')", sample: { action: 'opened' } },
  standard: {
    event: 'z.looseObject({ type: z.string().optional() })',
    kind: 'event.type',
    sample: { type: 'contact.created', data: { id: 1 } },
  },
  hmac: { event: 'z.unknown()', kind: "c.req.header('Remit-Webhook-Id')", sample: { id: 1 } },
};

export type Verify = keyof typeof SENDERS;

export function webhookSource({ name, key }: Thing, verify: Verify): string {
  const { event, kind } = SENDERS[verify];
  return `import * as z from 'zod';
import { defineWebhook } from '../../lib/webhook';

export const ${name} = defineWebhook({
  service: '${key}',
  event: ${event},
  async handle(${kind.startsWith('c.') ? '_event, c' : 'event'}) {
    // Act on the event here. Its signature has been checked, and it is handled once.
    console.log(\`${key} sent \${${kind}}.\`);
  },
});
`;
}

export const webhookTest = ({ key }: Thing, verify: Verify): string => `import { expect, test } from 'bun:test';
import { drizzle } from 'drizzle-orm/d1';
import { deliveries } from '../../lib/webhook';
import { client } from '../client';

const path = '/webhooks/${key}';
const sample = ${literal(SENDERS[verify].sample)};

/** What Remit adds to a delivery whose signature is right. The app never has the secret. */
const signed = { 'Remit-Webhook-Id': 'delivery-1' };

test('a signed delivery from ${key} is handled and kept, once', async () => {
  const send = client({ visitor: null });
  for (const _ of ['first', 'repeat']) expect((await send('POST', path, sample, signed)).status).toBe(200);
  expect(await drizzle(send.env.DB).select().from(deliveries)).toMatchObject([{ service: '${key}', status: 'handled' }]);
});

test('an unsigned delivery from ${key} is refused', async () => {
  expect((await client()('POST', path, sample)).status).toBe(401);
});
`;
