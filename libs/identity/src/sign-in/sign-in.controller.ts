import { Controller, Get, Param, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { OpenTo } from '../http/authenticated.js';
import { sendPlainPage } from '../http/plain-page.js';
import { SessionCookie } from '../http/session-cookie.js';
import { LINK_MINUTES, SignInLinks } from './sign-in-links.js';

const HOW =
  '<p>Ask whoever runs this server for a link. They make one with:</p><pre>remit sign-in-link &lt;email&gt;</pre>';

@Controller('sign-in')
@OpenTo('anyone')
export class SignInController {
  constructor(
    private readonly links: SignInLinks,
    private readonly cookie: SessionCookie,
  ) {}

  @Get()
  explain(@Res() response: Response): void {
    sendPlainPage(response, 'Sign in', HOW);
  }

  /** Mail scanners and chat previews open links, so opening one uses nothing up. */
  @Get(':link')
  offer(@Res() response: Response): void {
    const form = '<form method="post"><button autofocus>Sign in</button></form>';
    sendPlainPage(response, 'Welcome', `<p>This link signs you in on this device, once.</p>${form}`);
  }

  @Post(':link')
  async redeem(@Param('link') link: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    if (request.headers.origin !== undefined && !this.cookie.isOwn(request)) {
      sendPlainPage(response.status(403), 'Not signed in', '<p>Another site sent this form. Open the link itself.</p>');
      return;
    }
    const session = await this.links.redeem(link);
    if (session === undefined) {
      const why = `<p>A link works once, for ${LINK_MINUTES} minutes.</p>`;
      sendPlainPage(response.status(410), 'This link no longer works', why + HOW);
      return;
    }
    this.cookie.write(response, session);
    response.redirect(303, this.cookie.takePage(request, response));
  }
}
