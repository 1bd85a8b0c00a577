import { Catch, HttpException, UnauthorizedException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import { SessionCookie } from '@remit/identity';
import { newId, Refusal } from '@remit/kernel';
import { refusalFor } from '@remit/pipeline';
import type { Request, Response } from 'express';
import { sendMcpRefusal } from '../mcp/mcp-refusal.js';
import { readJson, sendRefusal } from './exchange.js';

/** Answers whatever fails outside the pipeline, above all a missing credential. */
@Catch()
export class FailureFilter implements ExceptionFilter {
  constructor(private readonly cookie: SessionCookie) {}

  async catch(error: unknown, host: ArgumentsHost): Promise<void> {
    const request = host.switchToHttp().getRequest<Request>();
    const response = host.switchToHttp().getResponse<Response>();
    if (response.headersSent) return void response.destroy();
    if (error instanceof UnauthorizedException) return this.challenge(request, response);

    const unreadable = error instanceof URIError || (error instanceof HttpException && error.getStatus() < 500);
    const refusal = refusalFor(unreadable ? new Refusal('invalid', 'The URL cannot be read.') : error, newId());
    if (request.path !== '/mcp') return sendRefusal(response, refusal);
    sendMcpRefusal(response, refusal, await readJson(request, response).catch(() => undefined));
  }

  /** A person who follows a link is led to sign in and back. Everyone else learns nothing. */
  private challenge(request: Request, response: Response): void {
    const isPage = request.method === 'GET' && !/^\/(api|mcp)\b/.test(request.path);
    if (isPage && request.headers.accept?.includes('text/html')) {
      this.cookie.rememberPage(response, request.originalUrl);
      response.redirect(303, '/sign-in');
      return;
    }
    const detail = request.headers.authorization === undefined ? '' : ', error="invalid_token"';
    response.writeHead(401, { 'www-authenticate': `Bearer realm="remit"${detail}`, 'content-length': 0 }).end();
  }
}
