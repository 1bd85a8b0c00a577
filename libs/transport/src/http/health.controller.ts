import { Controller, Get, Res } from '@nestjs/common';
import { OpenTo } from '@remit/identity';
import type { Response } from 'express';
import { sendJson } from './exchange.js';

@Controller('health')
@OpenTo('anyone')
export class HealthController {
  @Get()
  health(@Res() response: Response): void {
    sendJson(response, 200, { ok: true });
  }
}
