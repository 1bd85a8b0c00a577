import { Grants } from '@remit/identity';
import { exampleId, holds, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { GrantRef } from './grant.shapes.js';
import { Offers } from './offers.js';

@Tool({
  name: 'grant_revoke',
  summary:
    'End a grant in this workspace, with its tokens and open streams. ' +
    "Admins may end anyone's, or an issued connection with all that was claimed from it.",
  effect: 'execute',
  level: 'none',
  permission: 'workspace:read',
  input: GrantRef,
  output: GrantRef,
  refuses: ['not_found'],
  example: { grant: exampleId('grant') },
})
export class RevokeGrantTool implements Handler<GrantRef, GrantRef> {
  constructor(
    private readonly grants: Grants,
    private readonly offers: Offers,
  ) {}

  async run({ grant }: GrantRef, call: Call): Promise<GrantRef> {
    const { role, memberId } = call.seat;
    const admin = holds(role, 'grants:manage');
    if (await this.grants.revoke(call, admin ? { id: grant } : { id: grant, memberId })) return { grant };
    if (admin && (await this.offers.revoke(call, grant))) return { grant };
    throw new Refusal('not_found', `You can end no grant ${grant}. See grant_search.`);
  }
}
