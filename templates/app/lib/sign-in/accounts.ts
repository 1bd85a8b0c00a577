// Better Auth keeps the accounts. It is large, so this file is loaded only once someone needs it.
import { drizzleAdapter } from 'better-auth/adapters/drizzle';
import { betterAuth } from 'better-auth/minimal';
import { drizzle } from 'drizzle-orm/d1';
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Context } from 'hono';
import type { Env } from '../../src/env';
import type { Namespace } from '../namespace';

const time = () => integer({ mode: 'timestamp_ms' });
const common = () => ({ id: text().primaryKey(), createdAt: time(), updatedAt: time() });

/** Each namespace has its own, so an account opens no other. */
function tablesOf(prefix: string) {
  return {
    user: sqliteTable(`${prefix}_users`, {
      ...common(),
      name: text().notNull(),
      email: text().notNull(),
      emailVerified: integer({ mode: 'boolean' }),
      image: text(),
    }),
    session: sqliteTable(`${prefix}_sessions`, {
      ...common(),
      userId: text(),
      token: text(),
      expiresAt: time(),
      ipAddress: text(),
      userAgent: text(),
    }),
    account: sqliteTable(`${prefix}_credentials`, {
      ...common(),
      userId: text(),
      accountId: text(),
      providerId: text(),
      password: text(),
      accessToken: text(),
      refreshToken: text(),
      idToken: text(),
      accessTokenExpiresAt: time(),
      refreshTokenExpiresAt: time(),
      scope: text(),
    }),
    verification: sqliteTable(`${prefix}_verifications`, {
      ...common(),
      identifier: text(),
      value: text(),
      expiresAt: time(),
    }),
  };
}

function open({ env, req }: Context<Env>, { name }: Namespace) {
  const schema = tablesOf(name.replaceAll('-', '_'));
  const db = drizzle(env.DB, { schema, casing: 'snake_case' });
  const auth = betterAuth({
    baseURL: new URL(req.url).origin,
    secret: env.APP_SECRET,
    database: drizzleAdapter(db, { provider: 'sqlite' }),
    emailAndPassword: { enabled: true },
    advanced: { cookiePrefix: name },
    logger: { disabled: true },
    telemetry: { enabled: false },
  });
  return { auth, db, ...schema };
}

export type Accounts = ReturnType<typeof open>;

const opened = new WeakMap<D1Database, Map<Namespace, Accounts>>();

export function accountsOf(c: Context<Env>, namespace: Namespace): Accounts {
  const known = opened.get(c.env.DB) ?? new Map<Namespace, Accounts>();
  const accounts = known.get(namespace) ?? open(c, namespace);
  opened.set(c.env.DB, known.set(namespace, accounts));
  return accounts;
}

/** Ends an account's sessions and its password. Its address stays taken, so nobody else can claim its records. */
export async function closeAccount({ auth }: Accounts, userId: string): Promise<void> {
  const { internalAdapter } = await auth.$context;
  await internalAdapter.deleteAccounts(userId);
  await internalAdapter.deleteUserSessions(userId);
}

/** Gives the account of this address a new password, and opens it if there is none. */
export async function issuePassword(accounts: Accounts, person: { name: string; email: string }): Promise<string> {
  const { internalAdapter, password } = await accounts.auth.$context;
  const known = (await internalAdapter.findUserByEmail(person.email))?.user;
  const { id } = known ?? (await internalAdapter.createUser(person, { method: 'admin' }));
  const issued = crypto.getRandomValues(new Uint8Array(10)).toHex();
  await closeAccount(accounts, id);
  const hash = await password.hash(issued);
  await internalAdapter.linkAccount({ userId: id, accountId: id, providerId: 'credential', password: hash });
  return issued;
}
