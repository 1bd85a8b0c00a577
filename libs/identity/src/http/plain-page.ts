import type { Response } from 'express';

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.55 Inter, system-ui, sans-serif; }
  body { margin: 0; min-height: 100vh; display: grid; place-items: center; background: light-dark(#f6f7f9, #1a1b1e); }
  main { box-sizing: border-box; width: min(26rem, 100vw - 2rem); padding: 2rem; border-radius: 12px;
    background: light-dark(#fff, #25262b); border: 1px solid light-dark(#e3e5ea, #373a40); }
  header { font-weight: 700; color: light-dark(#3b5bdb, #91a7ff); }
  h1 { font-size: 1.35rem; margin: 0.5rem 0; }
  pre { padding: 0.75rem; border-radius: 8px; white-space: pre-wrap; font-size: 0.85rem;
    background: light-dark(#f1f3f5, #1a1b1e); }
  button { width: 100%; margin-top: 0.5rem; padding: 0.75rem; border: 0; border-radius: 8px; cursor: pointer;
    font: inherit; font-weight: 600; color: #fff; background: #3b5bdb; }`;

/**
 * Sends a page for someone who is not signed in. The console's code names every tool, so it cannot be used here.
 * Both arguments are markup: never pass text that came from outside.
 */
export function sendPlainPage(response: Response, title: string, body: string): void {
  response.set('Cache-Control', 'no-store').type('html').send(`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Remit</title><link rel="icon" href="data:,"><style>${STYLE}</style></head>
<body><main><header>Remit</header><h1>${title}</h1>${body}</main></body></html>`);
}
