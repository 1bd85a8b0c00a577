import { Logger } from '@nestjs/common';
import { Database } from '@remit/database';
import { addressOf, inPerson, People, SignInLinks } from '@remit/identity';
import { Doc, IsId, IsListOf, IsOneOf, OrNull, Refusal, ROLES, Tool, type Role } from '@remit/kernel';
import { Outside, type Call, type Handler, type Performance } from '@remit/pipeline';
import { Config, Mailer } from '@remit/platform';
import { ArrayMaxSize, ArrayMinSize, IsString } from 'class-validator';
import { checkRank, Members } from '../member/members.js';
import { INVITATION_DAYS, Invitations } from './invitations.js';

class InviteMembers {
  @Doc('The email addresses.')
  @IsListOf({ type: 'string', maxLength: 320 })
  @ArrayMinSize(1)
  @ArrayMaxSize(500)
  readonly emails!: readonly string[];

  @Doc('The role that they get, at most your own.') @IsOneOf(ROLES) readonly role!: Role;
}

const OUTCOMES = ['sent', 'not_sent', 'member_already'] as const;

class Invited {
  @Doc('The address.') @IsString() readonly email!: string;
  @Doc("The invitation's id. Null for someone who is a member already.") @IsId() @OrNull() readonly id!: string | null;

  @Doc('not_sent: the mail failed. The invitation stands, and shows when they sign in.')
  @IsOneOf(OUTCOMES)
  readonly outcome!: (typeof OUTCOMES)[number];
}

class InvitedMembers {
  @Doc('One for each address.') @IsListOf(Invited) readonly invitations!: readonly Invited[];
}

interface Mailing {
  readonly role: Role;
  readonly invited: readonly Omit<Invited, 'outcome'>[];
}

@Tool({
  name: 'member_invite',
  summary: `Invite people by mail. Each invitation works once, for ${INVITATION_DAYS} days. An admin answers.`,
  effect: 'execute',
  level: 'ask',
  permission: 'members:manage',
  answeredBy: 'admin',
  additive: true,
  openWorld: true,
  input: InviteMembers,
  output: InvitedMembers,
  refuses: [],
  example: { emails: ['newcomer@example.com'], role: 'member' },
})
export class InviteMembersTool implements Handler<InviteMembers, InvitedMembers, Mailing> {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly invitations: Invitations,
    private readonly members: Members,
    private readonly people: People,
    private readonly links: SignInLinks,
    private readonly mailer: Mailer,
  ) {}

  async run({ emails, role }: InviteMembers, call: Call): Promise<Outside<Mailing>> {
    checkRank(call.seat.role, role, `hand out the role ${role}`);
    // An admin would answer the held call, and no admin may make an owner.
    if (role === 'owner' && !inPerson(call.caller)) {
      throw new Refusal('forbidden', 'An agent cannot invite an owner. Invite an admin, then use member_role_set.');
    }
    const invited = [];
    for (const email of new Set(emails.map(addressOf))) {
      const person = await this.people.ensure(call, email);
      const member = await this.members.of(call.tx, person.id);
      invited.push({ email, id: member ? null : await this.invitations.open(call, email, role) });
    }
    return new Outside({ role, invited });
  }

  async perform({ role, invited }: Mailing, performance: Performance): Promise<InvitedMembers> {
    const invitations: Invited[] = [];
    for (const { email, id } of invited) {
      invitations.push({
        email,
        id,
        outcome: id === null ? 'member_already' : await this.mail(email, role, performance),
      });
      await performance.progress(invitations.length / invited.length);
    }
    return { invitations };
  }

  private async mail(to: string, role: Role, { caller, seat }: Performance): Promise<Invited['outcome']> {
    const link = await this.database.transaction(seat.workspace.id, async (tx) => {
      const person = await this.people.find(tx, to);
      return person && this.links.welcome(tx, person.id, INVITATION_DAYS * 86_400);
    });
    const url = link ?? `${this.config.publicUrl}/account`;
    const { name } = seat.workspace;
    const text =
      `${caller.person.email} invites you to the workspace "${name}" on Remit, as ${role}.\n\n` +
      `Accept within ${INVITATION_DAYS} days:\n\n${url}`;
    try {
      await this.mailer.send({ to, subject: `Join ${name} on Remit`, text });
      return 'sent';
    } catch (error) {
      Logger.error(`An invitation was not sent: ${String(error)}`, undefined, 'Mail');
      return 'not_sent';
    }
  }
}
