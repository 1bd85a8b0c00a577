import { and, eq } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/d1';
import { sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Context } from 'hono';
import type * as z from 'zod';
import type { Env } from '../src/env';
import { parse, Refused } from './errors';
import type { Part } from './parts';

/** app_webhook_delivery_search reads this table. */
export const deliveries = sqliteTable('webhook_deliveries', {
  id: text().notNull(),
  service: text().notNull(),
  body: text().notNull(),
  status: text({ enum: ['handled', 'failed'] }).notNull(),
  error: text(),
  received_at: text().notNull(),
});

interface Webhook<Event extends z.ZodType> {
  /** As in remit.json, which says how its signature is checked. */
  readonly service: string;
  readonly event: Event;
  /** An error marks the delivery as failed, and has the service send it again. */
  handle(event: z.output<Event>, c: Context<Env>): Promise<void> | void;
}

/** Remit checks the signature, and only then passes a delivery on with this header. Nobody else can set it. */
export function defineWebhook<Event extends z.ZodType>({ service, event, handle }: Webhook<Event>): Part {
  async function receive(c: Context<Env>): Promise<Response> {
    const id = c.req.header('Remit-Webhook-Id');
    if (!id) throw new Refused(401, 'The signature of this delivery has not been checked.');
    const [db, body] = [drizzle(c.env.DB), await c.req.text()];
    const same = and(eq(deliveries.service, service), eq(deliveries.id, id), eq(deliveries.status, 'handled'));
    if (await db.select({ id: deliveries.id }).from(deliveries).where(same).get()) return c.json({ id });

    const keep = (outcome: { status: 'handled' | 'failed'; error: string | null }) =>
      db
        .insert(deliveries)
        .values({ id, service, body, received_at: new Date().toISOString(), ...outcome })
        .onConflictDoUpdate({ target: [deliveries.service, deliveries.id], set: outcome });
    try {
      const isForm = c.req.header('Content-Type')?.includes('x-www-form-urlencoded');
      await handle(parse(event, isForm ? Object.fromEntries(new URLSearchParams(body)) : JSON.parse(body)), c);
    } catch (error) {
      await keep({ status: 'failed', error: String(error) });
      throw error;
    }
    await keep({ status: 'handled', error: null });
    return c.json({ id });
  }
  return { mount: (app) => app.post(`/webhooks/${service}`, receive) };
}
