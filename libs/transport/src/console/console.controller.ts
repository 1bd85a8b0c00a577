import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { All, Controller, Get, Param, Req, Res } from '@nestjs/common';
import { nonceOf, OpenTo } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import { PACKAGE_ROOT } from '@remit/platform';
import type { Request, Response } from 'express';
import { sendRefusal } from '../http/exchange.js';

const FILES = join(PACKAGE_ROOT, 'dist/console');

const nothingHere = ({ method }: Request): Refusal =>
  new Refusal('not_found', `Nothing answers ${method} at this address. Tools are at POST /api/v1/<tool> and at /mcp.`);

/** The console's files. They name every tool, so only people who are signed in get them. */
@Controller()
@OpenTo('page')
export class ConsoleController {
  @All('api/*rest')
  @OpenTo('api')
  otherApi(@Req() request: Request, @Res() response: Response): void {
    sendRefusal(response, nothingHere(request));
  }

  @Get('assets/:file')
  asset(@Param('file') file: string, @Req() request: Request, @Res() response: Response): void {
    const headers = { 'cache-control': 'private, max-age=31536000, immutable' };
    response.sendFile(file, { root: join(FILES, 'assets'), headers }, (error?: Error) => {
      if (error && !response.headersSent) sendRefusal(response, nothingHere(request));
    });
  }

  @All('{*page}')
  async page(@Req() request: Request, @Res() response: Response): Promise<void> {
    if (request.method !== 'GET' && request.method !== 'HEAD') return sendRefusal(response, nothingHere(request));
    const page = await readFile(join(FILES, 'index.html'), 'utf8');
    response
      .set('cache-control', 'no-store')
      .type('html')
      .send(page.replace('{nonce}', nonceOf(response)));
  }
}
