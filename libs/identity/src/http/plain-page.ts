import { randomBytes } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { Response } from 'express';

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.55 Inter, system-ui, sans-serif; }
  body { margin: 0; min-height: 100vh; display: grid; place-items: center; background: light-dark(#f6f7f9, #1a1b1e); }
  main { box-sizing: border-box; width: min(26rem, 100vw - 2rem); padding: 2rem; border-radius: 12px;
    background: light-dark(#fff, #25262b); border: 1px solid light-dark(#e3e5ea, #373a40); overflow-wrap: anywhere; }
  header, a { color: light-dark(#3b5bdb, #91a7ff); }
  header { font-weight: 700; }
  h1 { font-size: 1.35rem; margin: 0.5rem 0; }
  label { display: block; margin-top: 0.75rem; font-size: 0.9rem; font-weight: 500; }
  input, button, summary { box-sizing: border-box; width: 100%; margin-top: 0.5rem; padding: 0.65rem 0.75rem;
    border: 1px solid light-dark(#ced4da, #4a4d54); border-radius: 8px; font: inherit; color: inherit; background: none; }
  input { margin-top: 0.25rem; font-size: 1rem; font-weight: 400; }
  button, summary { cursor: pointer; font-weight: 600; text-align: center; list-style: none; }
  form button { border-color: #3b5bdb; color: #fff; background: #3b5bdb; }
  hr { margin: 1.25rem 0 0.75rem; border: 0; border-top: 1px solid light-dark(#e3e5ea, #373a40); }
  [role=alert] { color: light-dark(#c92a2a, #ff8787); }
  [role=alert]:empty { display: none; }`;

/** Text that is HTML already. */
export class Markup {
  constructor(readonly text: string) {}
}

/** Builds markup in which every inserted string stays text. */
export function markup(parts: TemplateStringsArray, ...values: (string | number | Markup)[]): Markup {
  const escaped = values.map((value) =>
    value instanceof Markup ? value.text : String(value).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`),
  );
  return new Markup(String.raw({ raw: parts }, ...escaped));
}

const nonces = new WeakMap<ServerResponse, string>();

/** The value that marks this response's own styles and scripts for its content security policy. */
export function nonceOf(response: ServerResponse): string {
  const nonce = nonces.get(response) ?? randomBytes(16).toString('base64');
  nonces.set(response, nonce);
  return nonce;
}

/** A page for someone who may not be signed in. The console's code names every tool, so it cannot be used here. */
export function plainPage(response: ServerResponse, title: string, body: Markup): string {
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Remit</title><link rel="icon" href="data:,">
<style nonce="${nonceOf(response)}">${new Markup(STYLE)}</style></head>
<body><main><header>Remit</header><h1>${title}</h1>${body}</main></body></html>`.text;
}

export function sendPlainPage(response: Response, title: string, body: Markup): void {
  response
    .set('Cache-Control', 'no-store')
    .type('html')
    .send(plainPage(response, title, body));
}
