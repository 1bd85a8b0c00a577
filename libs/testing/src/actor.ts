import type { JsonObject, Meta, RefusalBody } from '@remit/kernel';

/** A reply or a refusal, as it came over the wire. */
export interface Answer extends Partial<RefusalBody> {
  readonly status?: string;
  readonly data?: JsonObject;
  readonly held?: { readonly id: string; readonly url: string };
  readonly exec?: { readonly id: string };
  readonly meta?: Meta;
}

/** Anything that can call tools. */
export abstract class ToolCaller {
  abstract call(tool: string, params?: object): Promise<Answer>;

  /** The data of a call that must succeed. */
  async ok<Data = JsonObject>(tool: string, params?: object): Promise<Data> {
    const answer = await this.call(tool, params);
    if (answer.status !== 'done') throw new Error(`${tool} did not succeed: ${JSON.stringify(answer)}`);
    return answer.data as Data;
  }

  /** The id of a call that must be held. */
  async held(tool: string, params?: object): Promise<string> {
    const answer = await this.call(tool, params);
    if (!answer.held) throw new Error(`${tool} was not held: ${JSON.stringify(answer)}`);
    return answer.held.id;
  }
}

/** A REST client with a token, or with a console's cookie. */
export class Actor extends ToolCaller {
  constructor(
    readonly origin: string,
    readonly headers: Readonly<Record<string, string>>,
  ) {
    super();
  }

  static withToken(origin: string, token: string): Actor {
    return new Actor(origin, { authorization: `Bearer ${token}` });
  }

  with(headers: Readonly<Record<string, string>>): Actor {
    return new Actor(this.origin, { ...this.headers, ...headers });
  }

  fetch(path: string, init: Omit<RequestInit, 'headers'> = {}): Promise<Response> {
    const headers = { 'content-type': 'application/json', ...this.headers };
    return fetch(this.origin + path, { redirect: 'manual', ...init, headers });
  }

  /** A 401 has no body, so it comes back as the status `unauthenticated`. */
  async call(tool: string, params: object = {}): Promise<Answer> {
    const response = await this.fetch(`/api/v1/${tool}`, { method: 'POST', body: JSON.stringify(params) });
    const body = await response.text();
    return response.status === 401 ? { status: 'unauthenticated' } : (JSON.parse(body) as Answer);
  }
}
