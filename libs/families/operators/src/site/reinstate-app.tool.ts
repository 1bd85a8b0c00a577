import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_APP, OfApp, Site } from './site.shapes.js';
import { Sites } from './sites.js';

@Tool({
  name: 'app_reinstate',
  summary: 'Serve an app again that was taken down.',
  effect: 'execute',
  level: 'none',
  permission: 'instance:operate',
  idempotent: true,
  input: OfApp,
  output: Site,
  refuses: ['not_operator', 'not_found'],
  example: EXAMPLE_APP,
})
export class ReinstateAppTool implements Handler<OfApp, Site> {
  constructor(private readonly sites: Sites) {}

  run(input: OfApp, call: Call): Promise<Site> {
    return this.sites.changeApp(call, input, { takenDown: null });
  }
}
