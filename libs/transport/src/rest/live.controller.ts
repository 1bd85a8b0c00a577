import { Controller, Get, Req, Res } from '@nestjs/common';
import { authenticated, OpenTo } from '@remit/identity';
import type { Request, Response } from 'express';
import { openEventStream } from '../http/exchange.js';
import { Streams } from '../streams.js';

/** Tells the console when to look again. An event names a topic and carries no data. */
@Controller('api/v1/live')
@OpenTo('api')
export class LiveController {
  constructor(private readonly streams: Streams) {}

  @Get()
  live(@Req() request: Request, @Res() response: Response): void {
    this.streams.attach(authenticated(request), response, {
      onSignal: ({ topic }) => send({ topic }),
      end: () => response.end(),
    });
    const send = openEventStream(response);
  }
}
