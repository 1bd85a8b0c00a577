import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface Recorded {
  readonly method: string;
  /** The path and the query, as they were on the wire. */
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
  readonly bytes: Buffer;
}

/** What it returns is sent as JSON, unless it has answered by itself. */
export type Answerer = (request: Recorded, response: ServerResponse) => unknown;

/** Another company's service, on loopback. It keeps every request that it gets. */
export class Recorder {
  requests: Recorded[] = [];
  answer: Answerer = () => ({});
  private readonly server: Server = createServer((request, response) => {
    void buffer(request).then(async (bytes) => {
      const { method = '', url = '', headers } = request;
      const recorded = { method, url, headers, bytes, body: bytes.toString() };
      this.requests.push(recorded);
      const value = await this.answer(recorded, response);
      if (response.headersSent || response.destroyed) return;
      response.setHeader('content-type', 'application/json').end(JSON.stringify(value));
    });
  });

  static async start(): Promise<Recorder> {
    const recorder = new Recorder();
    await once(recorder.server.listen(0, '127.0.0.1').unref(), 'listening');
    return recorder;
  }

  get host(): string {
    return `127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  get origin(): string {
    return `http://${this.host}`;
  }

  get last(): Recorded {
    const last = this.requests.at(-1);
    if (!last) throw new Error('No request has arrived.');
    return last;
  }

  reset(): void {
    this.requests = [];
    this.answer = () => ({});
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}
