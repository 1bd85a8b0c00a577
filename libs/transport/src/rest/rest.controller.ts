import { Controller, Get, Param, Post, Req, Res } from '@nestjs/common';
import { authenticated, OpenTo } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import { Access, Gateway, type CallRequest, type Patience } from '@remit/pipeline';
import { Config } from '@remit/platform';
import type { Request, Response } from 'express';
import { closed, readJson, sendEncoded, sendJson, sendRefusal } from '../http/exchange.js';
import { openApiOf } from '../openapi/openapi.js';

@Controller('api/v1')
@OpenTo('api')
export class RestController {
  constructor(
    private readonly config: Config,
    private readonly gateway: Gateway,
    private readonly access: Access,
  ) {}

  @Get('openapi.json')
  async describe(@Req() request: Request, @Res() response: Response): Promise<void> {
    const caller = authenticated(request);
    const slug = request.get('remit-workspace');
    const seats = caller.seats.filter(({ workspace }) => slug === undefined || workspace.slug === slug);
    sendEncoded(response, 200, openApiOf(await this.access.offers(caller, seats), this.config.publicUrl));
  }

  @Get(':tool')
  get(@Param('tool') tool: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    return this.serve(request, response, { tool, readOnly: true }, () => Promise.resolve({ ...request.query }));
  }

  @Post(':tool')
  post(@Param('tool') tool: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    return this.serve(request, response, { tool }, async () => {
      // Ignoring `?dry_run=true` would apply a change that its caller meant only to try.
      if (request.url.includes('?') && Object.keys(request.query).length > 0) {
        throw new Refusal('invalid', 'A POST takes its parameters in the JSON body, not in the URL.');
      }
      return (await readJson(request, response)) ?? {};
    });
  }

  private async serve(
    request: Request,
    response: Response,
    target: Pick<CallRequest, 'tool' | 'readOnly'>,
    readParams: () => Promise<unknown>,
  ): Promise<void> {
    const call = {
      ...target,
      caller: authenticated(request),
      workspace: request.get('remit-workspace'),
      idempotencyKey: request.get('idempotency-key'),
    };
    const outcome = await readParams().then(
      (params) => this.gateway.call({ ...call, params }, this.patienceOf(request, response)),
      (error: unknown) => this.gateway.turnAway(call, error),
    );
    if (outcome instanceof Refusal) sendRefusal(response, outcome);
    else sendJson(response, outcome.status === 'done' ? 200 : 202, outcome);
  }

  /** A program is not kept waiting for a person unless it asks to be. */
  private patienceOf(request: Request, response: Response): Patience {
    const { waitMs } = this.config;
    const signal = (): AbortSignal => closed(response);
    const preferred = /\bwait\s*=\s*"?(\d+)/i.exec(request.get('prefer') ?? '')?.[1];
    if (preferred === undefined) return { heldMs: 0, execMs: waitMs, signal };
    const ms = Math.min(Number(preferred) * 1000, waitMs);
    return { heldMs: ms, execMs: ms, signal };
  }
}
