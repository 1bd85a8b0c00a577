import { Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Offers } from '../grant/offers.js';
import { Providers } from '../sso/providers.js';
import { PolicyFields } from './policy.shapes.js';
import { Workspaces } from './workspaces.js';

@Tool({
  name: 'workspace_policy_set',
  summary:
    'Decide how clients connect and ask, whether single sign-on is required, and how long keys and held calls last.',
  effect: 'execute',
  level: 'none',
  permission: 'policy:set',
  idempotent: true,
  input: PolicyFields,
  output: PolicyFields,
  refuses: [],
  example: { ask_in_client: false, held_hours: 8 },
})
export class SetPolicyTool implements Handler<PolicyFields, PolicyFields> {
  constructor(
    private readonly workspaces: Workspaces,
    private readonly providers: Providers,
    private readonly offers: Offers,
  ) {}

  async run(change: PolicyFields, call: Call): Promise<PolicyFields> {
    call.tx.lock('workspace');
    if (change.sso_required && !(await this.providers.current(call.tx))?.enabled) {
      throw new Refusal('invalid', 'The workspace has no provider to sign on with. Set one with workspace_sso_set.');
    }
    const policy = await this.workspaces.setPolicy(call, change);
    if (change.members_connect === false) await this.offers.endUnissued(call);
    return policy;
  }
}
