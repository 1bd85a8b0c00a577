import type { Context, Hono } from 'hono';
import type { Child } from 'hono/jsx';
import type { Env } from '../../src/env';
import type { Namespace } from '../namespace';
import type { Part } from '../parts';
import { Heading } from './ui';

declare module 'hono' {
  interface ContextRenderer {
    // biome-ignore lint/style/useShorthandFunctionType: only an interface merges with Hono's.
    (content: Child, page: { title: string }): Response | Promise<Response>;
  }
}

export interface Place {
  readonly title: string;
  readonly namespace: Namespace;
  /** Under the namespace's path. */
  readonly path: string;
}

export interface Page extends Part {
  readonly href: string;
  readonly namespace: Namespace;
}

/** A part that is listed in its namespace's navigation. */
export function placed({ title, namespace, path }: Place, mount: (app: Hono<Env>, href: string) => void): Page {
  const href = namespace.path + path.replace(/\/$/, '');
  return {
    href,
    namespace,
    mount(app) {
      namespace.links.push({ title, href });
      mount(app, href);
    },
  };
}

export function definePage(page: Place & { render(c: Context<Env>): Child | Promise<Child> }): Page {
  const { title } = page;
  return placed(page, (app, href) =>
    app.get(href, async (c) =>
      c.render(
        <>
          <Heading title={title} />
          {await page.render(c)}
        </>,
        { title },
      ),
    ),
  );
}
