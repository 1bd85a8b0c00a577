import { All, Controller, Get, Post, Req, Res } from '@nestjs/common';
import { EFFECTS } from '@remit/kernel';
import { Config, RateLimits, type RateLimit } from '@remit/platform';
import type { Request, Response } from 'express';
import { OpenTo } from '../http/authenticated.js';
import { OAuthServer } from './oauth-server.js';
import { originOf, RESOURCE_METADATA, RESOURCE_PATHS } from './protected-resource.js';

@Controller()
@OpenTo('anyone')
export class OAuthController {
  private readonly registrations: RateLimit;

  constructor(
    private readonly config: Config,
    private readonly server: OAuthServer,
    limits: RateLimits,
  ) {
    this.registrations = limits.create('client registrations from your address', 1000, 3600);
  }

  @Get(RESOURCE_PATHS.map((path) => RESOURCE_METADATA + path))
  describeResource(@Req() request: Request, @Res() response: Response): void {
    response.set('access-control-allow-origin', '*').json({
      resource: originOf(request, this.config) + request.path.slice(RESOURCE_METADATA.length).replace(/\/$/, ''),
      resource_name: 'Remit',
      authorization_servers: [this.config.publicUrl],
      scopes_supported: EFFECTS,
      bearer_methods_supported: ['header'],
    });
  }

  /** A client tries several well-known addresses, and needs a 404 from those that we do not have. */
  @All('.well-known/*rest')
  describeServer(@Req() request: Request, @Res() response: Response): Promise<void> {
    return this.server.serve(request, response);
  }

  /** Each registration is stored, so they have a tighter limit than other requests. */
  @Post('oauth/register')
  async register(@Req() request: Request, @Res() response: Response): Promise<void> {
    await this.registrations.take(request.ip ?? '');
    await this.server.serve(request, response);
  }

  @All('oauth/*rest')
  @OpenTo('strangers')
  serve(@Req() request: Request, @Res() response: Response): Promise<void> {
    return this.server.serve(request, response);
  }
}
