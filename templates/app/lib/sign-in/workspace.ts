import type { Context, MiddlewareHandler } from 'hono';
import { type Env, type User, visitorOf } from '../../src/env';
import { Refused } from '../errors';
import { type SignIn, sendTo } from '../namespace';

export const MEMBERS_ENTRANCE = '/.remit/enter';

export function memberOf(c: Context): User | undefined {
  const email = visitorOf(c);
  return email ? { id: email, name: email, role: c.req.header('Remit-Visitor-Role') ?? 'viewer' } : undefined;
}

export const builds = (user?: User): boolean => ['builder', 'admin', 'owner'].includes(user?.role ?? '');

/** Keeps a route to the workspace's builders, admins and owners. */
export const buildersOnly: MiddlewareHandler<Env> = async (c, next) => {
  const user = memberOf(c);
  if (!user) return sendTo(MEMBERS_ENTRANCE, c);
  c.set('user', user);
  if (!builds(user)) throw new Refused(403, "This page is for the workspace's builders and admins.");
  return next();
};

/** Members of the workspace, whom Remit's gateway signs in. */
export const workspace = (): SignIn => ({ name: 'workspace', identify: memberOf, entrance: () => MEMBERS_ENTRANCE });
