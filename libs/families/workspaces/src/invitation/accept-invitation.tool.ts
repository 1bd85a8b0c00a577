import { Doc, exampleId, IsOneOf, ROLES, Tool, type Role } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString } from 'class-validator';
import { InvitationRef } from './invitation.shapes.js';
import { Invitations } from './invitations.js';

class Joined {
  @Doc("The workspace's slug.") @IsString() readonly workspace!: string;
  @Doc('Your role there.') @IsOneOf(ROLES) readonly role!: Role;
}

@Tool({
  name: 'invitation_accept',
  summary: 'Join a workspace that has invited you. user_show lists your invitations.',
  effect: 'execute',
  level: 'none',
  permission: 'self',
  additive: true,
  input: InvitationRef,
  output: Joined,
  refuses: ['not_found', 'taken'],
  example: { invitation: exampleId('invitation') },
})
export class AcceptInvitationTool implements Handler<InvitationRef, Joined> {
  constructor(private readonly invitations: Invitations) {}

  run({ invitation }: InvitationRef, call: Call): Promise<Joined> {
    return this.invitations.accept(call, invitation);
  }
}
