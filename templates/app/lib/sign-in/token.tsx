import { eq } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/d1';
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Context } from 'hono';
import { sha256 } from 'hono/utils/crypto';
import * as z from 'zod';
import type { Env } from '../../src/env';
import { parse } from '../errors';
import type { Namespace, SignIn } from '../namespace';
import { Confirm, Field, Heading, ShownOnce, Table, Time } from '../pages/ui';
import { buildersOnly } from './workspace';

const Issue = z.object({ name: z.string().trim().min(1).max(100) });

const tableOf = ({ name }: Namespace) =>
  sqliteTable(`${name.replaceAll('-', '_')}_tokens`, {
    id: integer().primaryKey(),
    name: text().notNull(),
    hash: text().notNull(),
    created_at: text().notNull(),
  });

const hashOf = async (token: string): Promise<string> => (await sha256(token)) ?? '';

async function showTokens(c: Context<Env>, issued?: string) {
  const { namespace } = c.var;
  const tokens = await drizzle(c.env.DB).select().from(tableOf(namespace));
  return c.render(
    <>
      <Heading
        title="Tokens"
        note="A program sends its token as Authorization: Bearer. Those of one name own the same records."
      />
      {issued && <ShownOnce what="The new token" secret={issued} />}
      <form method="post" action={`${namespace.path}/tokens`} class="card inline">
        <Field label="Whom it is for">
          <input name="name" required maxlength={100} />
        </Field>
        <button type="submit" class="primary">
          Issue a token
        </button>
      </form>
      <Table heads={['Name', 'Issued', '']} empty="No token has been issued.">
        {tokens.map(({ id, name, created_at }) => (
          <tr>
            <td>{name}</td>
            <td>
              <Time at={created_at} />
            </td>
            <td class="end">
              <Confirm label="Revoke" question={`Shut ${name} out?`} action={`${namespace.path}/tokens/${id}/revoke`} />
            </td>
          </tr>
        ))}
      </Table>
    </>,
    { title: 'Tokens' },
  );
}

/** Programs, with a token that a builder has issued on the namespace's page /tokens. Only its hash is kept. */
export const token = (): SignIn => ({
  name: 'token',
  async identify(c, namespace) {
    const given = /^Bearer +(\S+)$/i.exec(c.req.header('Authorization') ?? '')?.[1];
    if (!given) return undefined;
    const table = tableOf(namespace);
    const known = await drizzle(c.env.DB)
      .select()
      .from(table)
      .where(eq(table.hash, await hashOf(given)))
      .get();
    return known && { id: `${known.name} (${namespace.name} token)`, name: known.name };
  },
  mount(app, namespace) {
    const [href, table] = [`${namespace.path}/tokens`, tableOf(namespace)];
    namespace.adminLinks.push({ title: 'Tokens', href });
    app.use(`${href}/*`, buildersOnly);
    app.get(href, (c) => showTokens(c));
    app.post(href, async (c) => {
      const { name } = parse(Issue, await c.req.parseBody());
      const issued = crypto.getRandomValues(new Uint8Array(24)).toHex();
      await drizzle(c.env.DB)
        .insert(table)
        .values({ name, hash: await hashOf(issued), created_at: new Date().toISOString() });
      return showTokens(c, issued);
    });
    app.post(`${href}/:id/revoke`, async (c) => {
      await drizzle(c.env.DB)
        .delete(table)
        .where(eq(table.id, Number(c.req.param('id'))));
      return c.redirect(href, 303);
    });
  },
});
