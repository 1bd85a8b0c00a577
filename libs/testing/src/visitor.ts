import { Actor } from './actor.js';

/** As much of a browser as redirects, forms and cookies take. It keeps one set of cookies for all sites. */
export class Visitor {
  private readonly cookies = new Map<string, string>();

  constructor(readonly origin: string) {}

  /** The console's API with this visitor's cookies. */
  get console(): Actor {
    const cookie = [...this.cookies].map(([name, value]) => `${name}=${value}`).join('; ');
    return new Actor(this.origin, { cookie, origin: this.origin });
  }

  /** One request: a GET, or a POST of a form or of JSON. */
  async send(address: string, body?: URLSearchParams | object): Promise<Response> {
    const response = await fetch(new URL(address, this.origin), {
      redirect: 'manual',
      headers: this.console.headers,
      ...(body && { method: 'POST', body: body instanceof URLSearchParams ? body : JSON.stringify(body) }),
    });
    for (const line of response.headers.getSetCookie()) {
      const [, name = '', value] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return response;
  }

  /** The same, and then wherever redirects and refreshes lead. */
  async visit(address: string, body?: URLSearchParams | object): Promise<Response> {
    const response = await this.send(address, body);
    const next = response.headers.get('location') ?? response.headers.get('refresh')?.replace(/^.*?url=/, '');
    return next === undefined ? response : this.visit(new URL(next, response.url).href);
  }
}
