import type { Context } from 'hono';

export interface Env {
  Bindings: { DB: D1Database; BUCKET: R2Bucket };
}

/** The visitor's email address, which the gateway vouches for. A stranger on a public app has none. */
export function visitorOf(c: Context): string | undefined {
  const email = c.req.header('Remit-Visitor-Email');
  return email && decodeURI(email);
}
