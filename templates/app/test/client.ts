import { spyOn } from 'bun:test';
import type { Namespace } from '../lib/namespace';
import worker from '../src';
import type { Bindings } from '../src/env';
import { bucket } from './kit/bucket';
import { d1, migrated } from './kit/database';

interface Options {
  /** A member's email address, or null for a stranger. */
  visitor?: string | null;
  role?: string;
  /** Lets the visitor into this namespace, whatever its sign-in is. */
  signedInTo?: Namespace;
  /** Another client's `env`, to share its database and bucket. */
  env?: Bindings;
}

/** A new, migrated database and an empty bucket. They stand in for as much of D1 and R2 as most code uses. */
export const newEnv = (): Bindings =>
  ({ DB: d1(migrated()), BUCKET: bucket(), APP_SECRET: crypto.randomUUID() }) as unknown as Bindings;

/** Returns a function that sends the app a request, and keeps its cookies. A body is sent as JSON, unless it is a form. */
export function client({ visitor = 'member@example.com', role = 'member', signedInTo, env = newEnv() }: Options = {}) {
  const cookies = new Map<string, string>();

  async function send(method: string, path: string, body?: unknown, more: Record<string, string> = {}) {
    const isForm = body instanceof FormData || body instanceof URLSearchParams;
    const headers = {
      ...(visitor && { 'Remit-Visitor-Email': visitor, 'Remit-Visitor-Role': role }),
      ...(!isForm && { 'Content-Type': 'application/json' }),
      Cookie: [...cookies.values()].join('; '),
      ...more,
    };
    const request = new Request(`http://app.test${path}`, {
      method,
      headers,
      body: isForm ? body : JSON.stringify(body),
    });
    using _ = signedInTo && spyOn(signedInTo, 'identify').mockResolvedValue({ id: visitor, name: 'Member', role });
    const response = await worker.fetch(request, env);
    for (const [pair = ''] of response.headers.getSetCookie().map((cookie) => cookie.split(';'))) {
      cookies.set(pair.slice(0, pair.indexOf('=')), pair);
    }
    return response;
  }
  return Object.assign(send, { env });
}
