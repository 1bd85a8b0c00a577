import { Allowances } from '@remit/billing';
import { Addresses } from '@remit/hosting';
import { Doc, IsOneOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ACCESS, type AppAccess } from './app.entity.js';
import { AppSummary, EXAMPLE_APP, OfApp } from './app.shapes.js';
import { Apps } from './apps.js';

class SetAccess extends OfApp {
  @Doc('private admits members of the workspace, and public anyone.') @IsOneOf(ACCESS) readonly access!: AppAccess;
}

@Tool({
  name: 'app_access_set',
  summary: "Open an app's production to anyone, or keep it to members. Previews always admit members only.",
  effect: 'execute',
  level: 'ask',
  permission: 'apps:build',
  answeredBy: 'admin',
  idempotent: true,
  input: SetAccess,
  output: AppSummary,
  refuses: ['not_found', 'public_suffix_pending', 'top_up_required'],
  example: { ...EXAMPLE_APP, access: 'public' },
})
export class SetAccessTool implements Handler<SetAccess, AppSummary> {
  constructor(
    private readonly apps: Apps,
    private readonly addresses: Addresses,
    private readonly allowances: Allowances,
  ) {}

  widens({ access }: SetAccess): Promise<boolean> {
    return Promise.resolve(access === 'public');
  }

  async run({ app: name, access }: SetAccess, call: Call): Promise<AppSummary> {
    const app = await this.apps.find(call, name);
    if (access === 'public') {
      await this.addresses.checkMayGoPublic();
      await this.allowances.checkMayGoPublic(call.tx);
    }
    return this.apps.summaryOf(access === app.access ? app : await this.apps.change(call, app, { access }));
  }
}
