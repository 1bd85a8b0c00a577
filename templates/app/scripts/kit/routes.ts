import { Problem, quote } from './problem';

/** What each namespace, or one of its ways to sign in, answers itself. */
const RESERVED = ['me', 'sign-in', 'sign-up', 'sign-out', 'password', 'accounts', 'tokens'];

/** Refuses a path that a route of the app has. */
export async function checkFree(namespacePath: string, path: string, hint: string): Promise<void> {
  const { app } = await import('../../src');
  const { parts } = await import('../../src/parts');
  const whole = namespacePath + path.replace(/\/$/, '');
  // A namespace leads its own path to its first page, unless a page has that path.
  const taken =
    path === '/'
      ? parts.namespaces.some(({ links }) => links.some(({ href }) => href === whole))
      : app.routes.some((route) => route.path === whole || (!namespacePath && route.path.startsWith(`${whole}/`)));
  if (taken || (namespacePath && RESERVED.includes(path.split('/')[1] ?? ''))) {
    throw new Problem('taken', `The path ${quote(whole)} is in use. ${hint}`);
  }
}
