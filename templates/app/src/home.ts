import type { Context } from 'hono';
import { html } from 'hono/html';
import { visitorOf } from './env';

/** The `html` tag escapes whatever is put into it. */
export function home(c: Context): Response | Promise<Response> {
  return c.html(
    html`<!doctype html>
      <html lang="en">
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>New app</title>
        <body style="font: 16px/1.5 system-ui; max-width: 36rem; margin: 20vh auto; padding: 1rem">
          <h1>This app is live</h1>
          <p>Hello, ${visitorOf(c) ?? 'stranger'}. Ask your agent to build on it.</p>
          <p><a href="/openapi.json">Its API</a></p>
        </body>
      </html>`,
  );
}
