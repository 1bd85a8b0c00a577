import { Catch, HttpException, UnauthorizedException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import { markup, originOf, proofIn, RESOURCE_METADATA, sendPlainPage, SessionCookie } from '@remit/identity';
import { newId, Refusal } from '@remit/kernel';
import { Gateway, refusalFor } from '@remit/pipeline';
import { Config, RateLimited } from '@remit/platform';
import type { Request, Response } from 'express';
import { sendMcpRefusal } from '../mcp/mcp-refusal.js';
import { readJson, sendRefusal } from './exchange.js';

const wantsPage = ({ path, headers }: Request): boolean =>
  !/^\/(api|mcp)\b/.test(path) && headers.accept?.includes('text/html') === true;

/** Answers whatever fails outside the pipeline, above all a missing credential. */
@Catch()
export class FailureFilter implements ExceptionFilter {
  constructor(
    private readonly config: Config,
    private readonly cookie: SessionCookie,
    private readonly gateway: Gateway,
  ) {}

  async catch(error: unknown, host: ArgumentsHost): Promise<void> {
    const request = host.switchToHttp().getRequest<Request>();
    const response = host.switchToHttp().getResponse<Response>();
    if (response.headersSent) return void response.destroy();
    if (error instanceof UnauthorizedException) return this.challenge(request, response);

    if (error instanceof RateLimited) response.setHeader('retry-after', error.seconds);
    const refusal = await this.refusalOf(error, request);
    if (wantsPage(request)) {
      const body = markup`<p>${refusal.message}</p><p><a href="/sign-in">Back to signing in</a></p>`;
      return sendPlainPage(response.status(refusal.status), 'That did not work', body);
    }
    if (request.path !== '/mcp') return sendRefusal(response, refusal);
    sendMcpRefusal(response, refusal, await readJson(request, response).catch(() => undefined));
  }

  private async refusalOf(error: unknown, request: Request): Promise<Refusal> {
    const caller = proofIn(request);
    if (caller && error instanceof RateLimited) {
      const call = { caller, tool: String(request.params.tool), workspace: request.get('remit-workspace') };
      return this.gateway.turnAway(call, error);
    }
    const unreadable = error instanceof URIError || (error instanceof HttpException && error.getStatus() < 500);
    return refusalFor(unreadable ? new Refusal('invalid', 'The URL cannot be read.') : error, newId());
  }

  /** A person who follows a link is led to sign in and back. A program learns only where to get a token. */
  private challenge(request: Request, response: Response): void {
    if (request.method === 'GET' && wantsPage(request)) {
      this.cookie.remember(response, 'return', request.originalUrl);
      response.redirect(303, '/sign-in');
      return;
    }
    const metadata = originOf(request, this.config) + RESOURCE_METADATA + (request.path === '/mcp' ? '/mcp' : '');
    const detail = request.headers.authorization === undefined ? '' : ', error="invalid_token"';
    const challenge = `Bearer realm="remit", resource_metadata="${metadata}"${detail}`;
    response.writeHead(401, { 'www-authenticate': challenge, 'content-length': 0 }).end();
  }
}
