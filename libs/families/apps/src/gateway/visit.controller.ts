import { Controller, Get, Req, Res } from '@nestjs/common';
import { authenticated, markup, OpenTo, sendPlainPage } from '@remit/identity';
import type { Request, Response } from 'express';
import { OtherSites } from './other-sites.js';
import { Routes } from './routes.js';
import { Visitors } from './visitors.js';

/** The console's half of signing in to an app. */
@Controller('visit')
@OpenTo('page')
export class VisitController {
  constructor(
    private readonly routes: Routes,
    private readonly others: OtherSites,
    private readonly visitors: Visitors,
  ) {}

  @Get()
  async visit(@Req() request: Request, @Res() response: Response): Promise<void> {
    const { seats, credential } = authenticated(request);
    const given = (name: string): string => {
      const value = request.query[name];
      return typeof value === 'string' && /^[!-~]*$/.test(value) ? value : '';
    };
    const route = (await this.routes.at(given('site'))) ?? (await this.others.at(given('site')));
    if (!route || !seats.some(({ workspace }) => workspace.id === route.workspaceId)) {
      return sendPlainPage(
        response.status(403),
        'Not your app',
        markup`<p>It admits only the members of its workspace.</p>`,
      );
    }
    const entrance = this.visitors.entrance(given('site'), route, credential, given('state').slice(0, 64), given('to'));
    // After a sign-in form, the page's policy would stop a redirect to another host.
    if (request.headers['sec-fetch-site'] !== 'same-origin') return response.redirect(303, entrance);
    sendPlainPage(response.set('refresh', `0; url=${entrance}`), 'Opening the app', markup`<p>One moment.</p>`);
  }
}
