import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_APP, IsReason, OfApp, Site } from './site.shapes.js';
import { Sites } from './sites.js';

class TakeAppDown extends OfApp {
  @IsReason() readonly reason!: string;
}

@Tool({
  name: 'app_takedown',
  summary: 'Stop serving an app and its previews, and take it out of the directory. Its code and data stay.',
  effect: 'execute',
  level: 'none',
  permission: 'instance:operate',
  idempotent: true,
  input: TakeAppDown,
  output: Site,
  refuses: ['not_operator', 'not_found'],
  example: { ...EXAMPLE_APP, reason: 'It asks visitors for their bank passwords.' },
})
export class TakeAppDownTool implements Handler<TakeAppDown, Site> {
  constructor(private readonly sites: Sites) {}

  run(input: TakeAppDown, call: Call): Promise<Site> {
    return this.sites.changeApp(call, input, { takenDown: input.reason });
  }
}
