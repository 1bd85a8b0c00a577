import { Controller, Get, Param, Post, Req, Res } from '@nestjs/common';
import { authenticated, OAuthServer, OpenTo, readObject } from '@remit/identity';
import { readInput, schemaOf } from '@remit/kernel';
import type { Request, Response } from 'express';
import { Consent, Consents } from './consents.js';

/**
 * What the console's consent page asks and answers. These are no tools, because they must come from the browser in
 * which the authorization began, and its cookie for that is sent only under this path.
 */
@Controller('consent/:id')
@OpenTo('console')
export class ConsentController {
  constructor(
    private readonly server: OAuthServer,
    private readonly consents: Consents,
  ) {}

  @Get('request')
  async describe(@Param('id') id: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    const { client, publisher, redirectUri, effect } = await this.server.authorization(id, request, response);
    const workspaces = await this.consents.choicesOf(authenticated(request));
    response
      .set('cache-control', 'no-store')
      .json({ client, publisher, redirect_uri: redirectUri, effect, workspaces });
  }

  @Post('allow')
  async allow(@Param('id') id: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    const asked = await this.server.authorization(id, request, response);
    const consent = Object.assign(new Consent(), readInput(schemaOf(Consent), await readObject(request, response)));
    const grant = await this.consents.give(authenticated(request), asked, consent);
    response.status(200).json({ url: await asked.allow(grant) });
  }

  @Post('deny')
  async deny(@Param('id') id: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    const asked = await this.server.authorization(id, request, response);
    response.status(200).json({ url: await asked.deny() });
  }
}
