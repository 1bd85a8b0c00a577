import { raw } from 'hono/html';
import { defineLayout } from '../lib/pages/layout';
import { builds } from '../lib/sign-in/workspace';
import type { Env } from './env';
import { styles } from './styles';

/** Shows and takes times in the reader's own zone. */
const localTimes = `
  for (const time of document.querySelectorAll('time'))
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  for (const input of document.querySelectorAll('[data-utc]')) {
    const at = new Date(input.dataset.utc);
    if (!isNaN(at)) input.value = new Date(at - at.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
    const shown = input.value;
    input.form.addEventListener('formdata', ({ formData }) =>
      formData.set(input.name, input.value === shown ? input.dataset.utc : input.value && new Date(input.value).toISOString()));
  }`;

export const layout = defineLayout(({ c, title, children }) => {
  const { namespace, user }: Partial<Env['Variables']> = c.var;
  const links = namespace && user ? [...namespace.links, ...(builds(user) ? namespace.adminLinks : [])] : [];
  const current = links.findLast(({ href }) => `${c.req.path}/`.startsWith(`${href}/`));
  const hasPassword = user && !user.role && namespace?.signIn.some(({ name }) => name === 'password');
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{namespace ? `${title} · ${namespace.title}` : title}</title>
        <link rel="icon" href="data:," />
        <style>{raw(styles)}</style>
      </head>
      <body>
        {namespace && (
          <header>
            <a href={namespace.path} class="brand">
              <span aria-hidden="true">{[...namespace.title][0]}</span>
              {namespace.title}
            </a>
            <nav aria-label="Main">
              {links.map((link) => (
                <a href={link.href} aria-current={link === current ? 'page' : undefined}>
                  {link.title}
                </a>
              ))}
            </nav>
            {user?.id && <span class="user">{user.name}</span>}
            {hasPassword && (
              <form method="post" action={`${namespace.path}/sign-out`}>
                <a href={`${namespace.path}/password`}>Password</a>
                <button type="submit">Sign out</button>
              </form>
            )}
          </header>
        )}
        <main>{children}</main>
        <script>{raw(localTimes)}</script>
      </body>
    </html>
  );
});
