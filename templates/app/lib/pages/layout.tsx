import type { Context } from 'hono';
import { html } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { Env } from '../../src/env';
import { wantsPage } from '../errors';
import type { Namespace } from '../namespace';
import type { Part } from '../parts';
import './page';

export type Layout = (props: { c: Context<Env>; title: string; children: Child }) => Child;

/** The namespace that a visitor to / most likely wants: one that knows them, or else one that they can sign in to. */
async function frontOf(c: Context<Env>, namespaces: readonly Namespace[]): Promise<Namespace | undefined> {
  const withPages = namespaces.filter(({ links }) => links.length > 0);
  for (const namespace of withPages) if (await namespace.identify(c)) return namespace;
  return withPages.find(({ signIn }) => signIn.some(({ name }) => name === 'password')) ?? withPages[0];
}

/** Makes `c.render` put a page into the layout, shows browsers errors as pages, and leads / to the first page. */
export const defineLayout = (layout: Layout): Part => ({
  mount(app, { namespaces }) {
    app.use(async (c, next) => {
      c.setRenderer((children, { title }) => {
        c.header('Content-Security-Policy', "frame-ancestors 'none'; base-uri 'none'");
        return c.html(html`<!doctype html>${layout({ c, title, children })}`);
      });
      await next();
      if (!wantsPage(c) || c.res.status < 400 || !c.res.headers.get('Content-Type')?.includes('json')) return;
      const { status } = c.res;
      const { error } = await c.res.json<{ error?: string }>();
      const title = status === 404 ? 'Not found' : 'That did not work';
      const page = await c.render(
        <div class="card narrow">
          <h1>{title}</h1>
          <p>{error}</p>
          <a href="/">Back to the start</a>
        </div>,
        { title },
      );
      c.res = new Response(page.body, { status, headers: page.headers });
    });
    app.get('/', async (c, next) => {
      const front = await frontOf(c, namespaces);
      return front ? c.redirect(front.path) : next();
    });
  },
});
