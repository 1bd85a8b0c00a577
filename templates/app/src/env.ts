import type { Context } from 'hono';
import type { Namespace } from '../lib/namespace';

/** Add here the settings that remit.json declares. */
export interface Bindings {
  DB: D1Database;
  BUCKET: R2Bucket;
  /** The app's own signing key. */
  APP_SECRET: string;
}

/** Whoever a namespace has let in. */
export interface User {
  /** What a record names as its owner. A stranger has none. */
  id: string | null;
  name: string;
  /** Their role in the workspace, if they are a member. */
  role?: string;
}

export interface Env {
  Bindings: Bindings;
  /** Both are set inside a namespace. */
  Variables: { user: User; namespace: Namespace };
}

/** The visitor's email address, which the gateway vouches for. A stranger on a public app has none. */
export function visitorOf(c: Context): string | undefined {
  const email = c.req.header('Remit-Visitor-Email');
  return email && decodeURIComponent(email);
}
