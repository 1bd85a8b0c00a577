import { Controller, Post, Req, Res, UnauthorizedException } from '@nestjs/common';
import { OpenTo, readText } from '@remit/identity';
import type { Request, Response } from 'express';
import { Payments } from './payments.js';
import { StripeApi } from './stripe-api.js';

/** Stripe's signature stands in for a credential. Any answer but a success has Stripe send the event again. */
@Controller('stripe/events')
@OpenTo('anyone')
export class StripeEventsController {
  constructor(
    private readonly stripe: StripeApi,
    private readonly payments: Payments,
  ) {}

  @Post()
  async receive(@Req() request: Request, @Res() response: Response): Promise<void> {
    const signature = request.get('stripe-signature');
    const event =
      this.stripe.configured && signature && (await this.stripe.verified(await readText(request, response), signature));
    if (!event) throw new UnauthorizedException();
    await this.payments.heard(event);
    response.status(204).end();
  }
}
