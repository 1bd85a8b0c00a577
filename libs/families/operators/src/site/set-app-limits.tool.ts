import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_APP, Limits, Site, type OfApp } from './site.shapes.js';
import { Sites } from './sites.js';

class SetAppLimits extends Limits implements OfApp {
  @Doc('The slug of its workspace.') @IsName() readonly slug!: string;
  @Doc("The app's name.") @IsName() readonly app!: string;
}

@Tool({
  name: 'app_limits_set',
  summary: "Set an app's memory, time and rate limits. One that is left out goes back to its default.",
  effect: 'execute',
  level: 'none',
  permission: 'instance:operate',
  idempotent: true,
  input: SetAppLimits,
  output: Site,
  refuses: ['not_operator', 'not_found'],
  example: { ...EXAMPLE_APP, memory_mb: 1024, requests_per_minute: 6000 },
})
export class SetAppLimitsTool implements Handler<SetAppLimits, Site> {
  constructor(private readonly sites: Sites) {}

  run({ slug, app, ...limits }: SetAppLimits, call: Call): Promise<Site> {
    return this.sites.changeApp(call, { slug, app }, { limits });
  }
}
