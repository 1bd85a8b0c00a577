import type { Context, Hono, MiddlewareHandler } from 'hono';
import { csrf } from 'hono/csrf';
import type { Env, User } from '../src/env';
import { Refused, wantsPage } from './errors';
import type { Part } from './parts';

export interface Link {
  readonly title: string;
  readonly href: string;
}

/** One way into a namespace. */
export interface SignIn {
  readonly name: 'workspace' | 'password' | 'token' | 'none';
  identify(c: Context<Env>, namespace: Namespace): Promise<User | undefined> | User | undefined;
  /** Where a browser signs in. */
  entrance?(namespace: Namespace): string;
  /** Its own pages, which the namespace does not guard. */
  mount?(app: Hono<Env>, namespace: Namespace): void;
}

interface NamespaceDefinition {
  readonly name: string;
  readonly title: string;
  readonly path: string;
  readonly signIn: readonly SignIn[];
}

/** All routes under one path, and who may use them. */
export interface Namespace extends NamespaceDefinition, Part {
  /** Its pages, and those on which the app's builders manage who gets in. Each adds itself as it is mounted. */
  readonly links: Link[];
  readonly adminLinks: Link[];
  identify(c: Context<Env>): Promise<User | undefined>;
}

export const isRead = ({ req }: Context): boolean => req.method === 'GET' || req.method === 'HEAD';

const checkOrigin = csrf();

/** Refuses a form that another site has a browser send. A program sends neither header. */
const sameOrigin: MiddlewareHandler = (c, next) =>
  (c.req.header('Origin') ?? c.req.header('Sec-Fetch-Site')) ? checkOrigin(c, next) : next();

export function sendTo(entrance: string, c: Context): Response {
  const { pathname, search } = new URL(c.req.url);
  return c.redirect(`${entrance}?${new URLSearchParams({ to: pathname + search })}`, 303);
}

function guardOf(namespace: Namespace): MiddlewareHandler<Env> {
  // The password form also leads to the workspace's sign-in, so it goes first.
  const { signIn } = namespace;
  const method = signIn.find(({ name }) => name === 'password') ?? signIn.find(({ entrance }) => entrance);
  return async (c, next) => {
    const user = await namespace.identify(c);
    if (!user && method?.entrance && wantsPage(c)) return sendTo(method.entrance(namespace), c);
    if (!user) throw new Refused(401, `Sign in first, by ${signIn.map(({ name }) => name).join(' or ')}.`);
    c.set('user', user);
    if (user.role === 'viewer' && !isRead(c)) throw new Refused(403, 'Viewers cannot change anything.');
    return next();
  };
}

export function defineNamespace(definition: NamespaceDefinition): Namespace {
  const { path, signIn } = definition;
  const namespace: Namespace = {
    ...definition,
    links: [],
    adminLinks: [],
    async identify(c) {
      for (const method of signIn) {
        const user = await method.identify(c, namespace);
        if (user) return user;
      }
    },
    mount(app) {
      app.use(`${path}/*`, (c, next) => {
        c.set('namespace', namespace);
        c.header('Cache-Control', 'no-store');
        return sameOrigin(c, next);
      });
      for (const method of signIn) method.mount?.(app, namespace);
      app.use(`${path}/*`, guardOf(namespace));
      app.get(`${path}/me`, (c) => c.json(c.var.user));
      app.get(path, async (c, next) => {
        const [first] = namespace.links;
        return first && !namespace.links.some(({ href }) => href === path) ? c.redirect(first.href) : next();
      });
    },
  };
  return namespace;
}
