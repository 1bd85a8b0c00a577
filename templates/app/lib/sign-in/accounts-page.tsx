import { eq } from 'drizzle-orm';
import type { Context, Hono } from 'hono';
import * as z from 'zod';
import type { Env } from '../../src/env';
import { parse } from '../errors';
import type { Namespace } from '../namespace';
import { Badge, Confirm, Field, Heading, ShownOnce, Table } from '../pages/ui';
import { buildersOnly } from './workspace';

const Person = z.object({ name: z.string().trim().min(1).max(100), email: z.email() });

async function showAccounts(c: Context<Env>, issued?: { email: string; password: string }) {
  const { namespace } = c.var;
  const { db, user, account } = (await import('./accounts')).accountsOf(c, namespace);
  const people = await db
    .select({ id: user.id, name: user.name, email: user.email, credential: account.id })
    .from(user)
    .leftJoin(account, eq(account.userId, user.id))
    .orderBy(user.email);
  return c.render(
    <>
      <Heading title="Accounts" note="To replace a forgotten password, enter the same address again." />
      {issued && <ShownOnce what={`The password of ${issued.email}`} secret={issued.password} />}
      <form method="post" action={`${namespace.path}/accounts`} class="card inline">
        <Field label="Name">
          <input name="name" required maxlength={100} />
        </Field>
        <Field label="Email">
          <input name="email" type="email" required />
        </Field>
        <button type="submit" class="primary">
          Issue a password
        </button>
      </form>
      <Table heads={['Name', 'Email', '']} empty="Nobody has an account yet.">
        {people.map(({ id, name, email, credential }) => (
          <tr>
            <td>{name}</td>
            <td>{email}</td>
            <td class="end">
              {credential ? (
                <Confirm
                  label="Close"
                  question={`Shut ${email} out?`}
                  action={`${namespace.path}/accounts/${id}/close`}
                />
              ) : (
                <Badge>Closed</Badge>
              )}
            </td>
          </tr>
        ))}
      </Table>
    </>,
    { title: 'Accounts' },
  );
}

/** Where the app's builders open and close a namespace's accounts. */
export function mountAccountsPage(app: Hono<Env>, namespace: Namespace): void {
  const href = `${namespace.path}/accounts`;
  namespace.adminLinks.push({ title: 'Accounts', href });
  app.use(`${href}/*`, buildersOnly);
  app.get(href, (c) => showAccounts(c));
  app.post(href, async (c) => {
    const person = parse(Person, await c.req.parseBody());
    const { accountsOf, issuePassword } = await import('./accounts');
    return showAccounts(c, { ...person, password: await issuePassword(accountsOf(c, namespace), person) });
  });
  app.post(`${href}/:id/close`, async (c) => {
    const { accountsOf, closeAccount } = await import('./accounts');
    await closeAccount(accountsOf(c, namespace), c.req.param('id'));
    return c.redirect(href, 303);
  });
}
