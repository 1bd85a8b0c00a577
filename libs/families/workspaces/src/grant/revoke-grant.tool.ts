import { Grants } from '@remit/identity';
import { Doc, exampleId, holds, IsId, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';

class GrantRef {
  @Doc("The grant's id.") @IsId() readonly grant!: string;
}

@Tool({
  name: 'grant_revoke',
  summary: "End a grant in this workspace, with its tokens and open streams. Admins may end anyone's.",
  effect: 'execute',
  level: 'none',
  permission: 'workspace:read',
  input: GrantRef,
  output: GrantRef,
  refuses: ['not_found'],
  example: { grant: exampleId('grant') },
})
export class RevokeGrantTool implements Handler<GrantRef, GrantRef> {
  constructor(private readonly grants: Grants) {}

  async run({ grant }: GrantRef, call: Call): Promise<GrantRef> {
    const { role, memberId } = call.seat;
    const ended = await this.grants.revoke(
      call,
      holds(role, 'grants:manage') ? { id: grant } : { id: grant, memberId },
    );
    if (ended === 0) throw new Refusal('not_found', `You can end no grant ${grant}. See grant_search.`);
    return { grant };
  }
}
