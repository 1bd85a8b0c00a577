import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Controller, Get, Logger, Param, Post, Req, Res } from '@nestjs/common';
import {
  addressOf,
  LINK_MINUTES,
  markup,
  nonceOf,
  OpenTo,
  Passkeys,
  readForm,
  readObject,
  sendPlainPage,
  SessionCookie,
  SIGNING_IN,
} from '@remit/identity';
import { Config, RateLimits, type RateLimit } from '@remit/platform';
import type { Request, Response } from 'express';
import { signInForms } from './sign-in-page.js';
import { SignIns } from './sign-ins.js';

const WEBAUTHN = join(dirname(createRequire(import.meta.url).resolve('@simplewebauthn/browser')), '../dist/bundle');

@Controller('sign-in')
@OpenTo('strangers')
export class SignInController {
  private readonly mails: RateLimit;

  constructor(
    private readonly config: Config,
    private readonly signIns: SignIns,
    private readonly passkeys: Passkeys,
    private readonly cookie: SessionCookie,
    limits: RateLimits,
  ) {
    this.mails = limits.create('requests for a link to this address', 10, 15 * 60);
  }

  @Get()
  choose(@Res() response: Response): void {
    sendPlainPage(response, 'Sign in', signInForms(nonceOf(response)));
  }

  @Post()
  async mail(@Req() request: Request, @Res() response: Response): Promise<void> {
    this.cookie.refuseOtherSites(request);
    const email = addressOf((await readForm(request, response)).get('email') ?? '');
    await this.mails.take(email);
    // Neither the answer nor the time that it takes may tell who has an account.
    this.signIns.mailLink(email).catch((error: unknown) => {
      Logger.error(`A sign-in link was not sent: ${String(error)}`, undefined, 'Mail');
    });
    const mailed = this.config.settings.SMTP_URL !== undefined;
    sendPlainPage(
      response,
      mailed ? 'Check your mail' : "Check the server's terminal",
      markup`<p>If ${email} has an account, a link is ${mailed ? 'on its way' : 'printed there, since no mail server is set'}.
        Open it in this browser within ${LINK_MINUTES} minutes.</p>`,
    );
  }

  @Get('webauthn.js')
  script(@Res() response: Response): void {
    response.sendFile('index.umd.min.js', { root: WEBAUTHN });
  }

  @Post('challenge')
  async challenge(@Res() response: Response): Promise<void> {
    response.status(200).json(await this.passkeys.optionsToUse(SIGNING_IN));
  }

  @Post('passkey')
  async usePasskey(@Req() request: Request, @Res() response: Response): Promise<void> {
    this.cookie.refuseOtherSites(request);
    this.cookie.write(response, await this.signIns.byPasskey(await readObject(request, response)));
    response.status(200).json({ page: this.cookie.takePage(request, response) });
  }

  /** Mail scanners and chat previews open links, so opening one uses nothing up. */
  @Get(':link')
  offer(@Res() response: Response): void {
    const form = markup`<form method="post"><button autofocus>Sign in</button></form>`;
    sendPlainPage(response, 'Welcome', markup`<p>This link signs you in on this device, once.</p>${form}`);
  }

  @Post(':link')
  async redeem(@Param('link') link: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    this.cookie.refuseOtherSites(request);
    this.cookie.write(response, await this.signIns.byLink(link));
    response.redirect(303, this.cookie.takePage(request, response));
  }
}
