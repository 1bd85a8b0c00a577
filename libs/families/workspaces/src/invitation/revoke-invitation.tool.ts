import { exampleId, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { InvitationRef } from './invitation.shapes.js';
import { Invitations } from './invitations.js';

@Tool({
  name: 'invitation_revoke',
  summary: 'Withdraw an invitation that has not been accepted.',
  effect: 'execute',
  level: 'none',
  permission: 'members:manage',
  input: InvitationRef,
  output: InvitationRef,
  refuses: ['not_found'],
  example: { invitation: exampleId('invitation') },
})
export class RevokeInvitationTool implements Handler<InvitationRef, InvitationRef> {
  constructor(private readonly invitations: Invitations) {}

  async run({ invitation }: InvitationRef, call: Call): Promise<InvitationRef> {
    if (await this.invitations.withdraw(call, invitation)) return { invitation };
    throw new Refusal('not_found', `There is no open invitation ${invitation}. See invitation_search.`);
  }
}
