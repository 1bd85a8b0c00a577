import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { html } from 'hono/html';

/** Writes dist/index.html from a page, with the styles, scripts and images that it refers to. */
export async function bundle(page: string): Promise<void> {
  await Bun.build({
    entrypoints: [page],
    outdir: 'dist',
    naming: { entry: 'index.[ext]', chunk: '[hash].[ext]' },
    define: { 'process.env.NODE_ENV': '"production"' },
    minify: true,
  });
}

/** The same for a body, which gets style.css and, if there is one, main.ts. */
export async function publish(title: string, body: ReturnType<typeof html>): Promise<void> {
  const page = await html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        <link rel="stylesheet" href="./style.css" />
        ${existsSync('main.ts') && html`<script type="module" src="./main.ts"></script>`}
      </head>
      <body>
        ${body}
      </body>
    </html>`;
  await Bun.write('.page.html', page.toString());
  await bundle('.page.html').finally(() => rm('.page.html'));
}
