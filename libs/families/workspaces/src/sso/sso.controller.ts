import { Controller, Get, Param, Post, Query, Req, Res } from '@nestjs/common';
import {
  Authenticator,
  hashOf,
  markup,
  OpenTo,
  ownPage,
  readForm,
  sendPlainPage,
  SessionCookie,
  Tickets,
  type Caller,
  type Markup,
} from '@remit/identity';
import { Refusal } from '@remit/kernel';
import type { Request, Response } from 'express';
import { RelyingParty, type Assertion, type Attempt } from './relying-party.js';
import { AccountExists, SignOns } from './sign-ons.js';

const MINUTES = 15;

const tooLate = (): Refusal =>
  new Refusal('expired', 'This sign-on is over, or it began in another browser. Start again.');

const linking = (slug: string, present?: Caller): string => `linking ${slug} to ${present?.credential ?? ''}`;

const proofForm = (email: string): Markup => markup`
<p>${email} has an account already. Show once that it is yours, and single sign-on works from then on.</p>
<form method="post" action="/sign-in">
  <input type="hidden" name="email" value="${email}"><button>Email me a link</button>
</form>`;

const linkForm = (slug: string, host: string, email: string, ticket: string): Markup => markup`
<p>${host} will be able to sign on as ${email}, to its own workspace only.</p>
<form method="post" action="/sso/${slug}/link">
  <input type="hidden" name="ticket" value="${ticket}"><button>Link my account</button>
</form>
<p><a href="/">Not now</a></p>`;

@Controller('sso')
@OpenTo('strangers')
export class SsoController {
  constructor(
    private readonly signOns: SignOns,
    private readonly party: RelyingParty,
    private readonly authenticator: Authenticator,
    private readonly cookie: SessionCookie,
    private readonly tickets: Tickets,
  ) {}

  @Get()
  choose(@Query('workspace') typed: unknown, @Res() response: Response): void {
    const slug = typeof typed === 'string' ? typed.trim().toLowerCase() : '';
    response.redirect(303, slug ? `/sso/${encodeURIComponent(slug)}` : '/sign-in');
  }

  @Get(':slug')
  async begin(@Param('slug') slug: string, @Query('then') then: unknown, @Res() response: Response): Promise<void> {
    const { url, attempt } = await this.party.begin(await this.signOns.providerOf(slug), slug);
    const page = ownPage(then);
    if (page !== undefined) this.cookie.remember(response, 'return', page);
    this.cookie.remember(response, 'sign_on', this.tickets.write('signing on', attempt, MINUTES));
    // A form may have led here, and the content security policy lets no form redirect to another site.
    response.set('refresh', `0; url=${url}`);
    sendPlainPage(response, 'Single sign-on', markup`<p><a href="${url}">Continue to your provider</a></p>`);
  }

  @Get(':slug/callback')
  async finish(@Param('slug') slug: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    const attempt = this.tickets.read<Attempt>('signing on', this.cookie.take(request, response, 'sign_on'));
    if (attempt?.slug !== slug) throw tooLate();
    const provider = await this.signOns.providerOf(slug);
    const assertion = await this.party.finish(provider, attempt, request.originalUrl);
    const present = await this.whoIsAt(request);
    try {
      this.enter(await this.signOns.complete(provider, assertion, present), request, response);
    } catch (error) {
      if (!(error instanceof AccountExists)) throw error;
      const { email } = error;
      if (present?.session?.ownsAccount && present.person.email === email) {
        const ticket = this.tickets.write(linking(slug, present), assertion, MINUTES);
        sendPlainPage(response, 'Link your account?', linkForm(slug, new URL(provider.issuer).host, email, ticket));
      } else {
        const then = encodeURIComponent(this.cookie.takePage(request, response));
        this.cookie.remember(response, 'return', `/sso/${slug}?then=${then}`);
        sendPlainPage(response.status(403), 'Is this your account?', proofForm(email));
      }
    }
  }

  @Post(':slug/link')
  async link(@Param('slug') slug: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    this.cookie.refuseOtherSites(request);
    const present = await this.whoIsAt(request);
    const ticket = (await readForm(request, response)).get('ticket');
    const assertion = this.tickets.read<Assertion>(linking(slug, present), ticket);
    const provider = await this.signOns.providerOf(slug);
    if (assertion?.issuer !== provider.issuer) throw tooLate();
    this.enter(await this.signOns.complete(provider, assertion, present, true), request, response);
  }

  private enter(session: string, request: Request, response: Response): void {
    this.cookie.write(response, session);
    response.redirect(303, this.cookie.takePage(request, response));
  }

  private async whoIsAt(request: Request): Promise<Caller | undefined> {
    const secret = this.cookie.read(request);
    return secret === undefined ? undefined : this.authenticator.byCredential(hashOf('session', secret));
  }
}
