import { createServer, IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { ExpressAdapter } from '@nestjs/platform-express';
import type { Express } from 'express';

/**
 * Express swaps the prototype of each request and response, which makes V8 treat them as new shapes and slows all code
 * that touches them. This server makes them with those prototypes to begin with.
 */
export class HttpAdapter extends ExpressAdapter {
  private readonly sockets = new Set<Socket>();

  override initHttpServer(): void {
    const app = this.getInstance<Express>();
    class Request extends IncomingMessage {}
    class Response<Asked extends IncomingMessage> extends ServerResponse<Asked> {}
    app.request = Object.setPrototypeOf(Request.prototype, app.request) as Express['request'];
    app.response = Object.setPrototypeOf(Response.prototype, app.response) as Express['response'];
    const server = createServer({ IncomingMessage: Request, ServerResponse: Response }, app);
    server.on('connection', (socket) => {
      this.sockets.add(socket);
      socket.once('close', () => this.sockets.delete(socket));
    });
    this.setHttpServer(server);
  }

  /** Also ends what is still open, WebSockets included. */
  override close(): ReturnType<ExpressAdapter['close']> {
    for (const socket of this.sockets) socket.destroy();
    return super.close();
  }
}
