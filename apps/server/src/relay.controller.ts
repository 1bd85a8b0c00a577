import { buffer } from 'node:stream/consumers';
import { Controller, Post, Req, Res } from '@nestjs/common';
import { OpenTo } from '@remit/identity';
import { Gateway, Relay, RELAY_PATH } from '@remit/pipeline';
import type { Request, Response } from 'express';

/** The replica does the waiting, since it has the client. */
const AT_ONCE = { heldMs: 0, execMs: 0 };

/** Where the runner takes the calls that replicas pass on. It checks their signature itself. */
@Controller(RELAY_PATH)
@OpenTo('anyone')
export class RelayController {
  constructor(
    private readonly relay: Relay,
    private readonly gateway: Gateway,
  ) {}

  @Post()
  async take(@Req() request: Request, @Res() response: Response): Promise<void> {
    const call = await this.relay.receive(request.headers.authorization, () => buffer(request));
    if (call) response.status(200).json(await this.gateway.call(call, AT_ONCE));
    else response.status(401).set('www-authenticate', 'Relay').end();
  }
}
