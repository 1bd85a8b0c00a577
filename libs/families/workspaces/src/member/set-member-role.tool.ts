import { atLeast, Doc, IsOneOf, Refusal, ROLES, Tool, type Role } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsOptional } from 'class-validator';
import { Offers } from '../grant/offers.js';
import { MemberRef, MemberSummary } from './member.shapes.js';
import { Members } from './members.js';

class SetMemberRole extends MemberRef {
  @Doc('The new role, at most your own.') @IsOptional() @IsOneOf(ROLES) readonly role?: Role;
  @Doc('Whether they decide on proposals.') @IsOptional() @IsBoolean() readonly steward?: boolean;
  @Doc('Whether they read the whole audit trail.') @IsOptional() @IsBoolean() readonly auditor?: boolean;
}

@Tool({
  name: 'member_role_set',
  summary: "Change a member's role or duties. An owner answers.",
  effect: 'execute',
  level: 'ask',
  permission: 'members:manage',
  answeredBy: 'owner',
  idempotent: true,
  input: SetMemberRole,
  output: MemberSummary,
  refuses: ['not_found', 'last_owner'],
  example: { member: 'colleague@example.com', role: 'builder' },
})
export class SetMemberRoleTool implements Handler<SetMemberRole, MemberSummary> {
  constructor(
    private readonly members: Members,
    private readonly offers: Offers,
  ) {}

  async widens({ member, role, steward, auditor }: SetMemberRole, { tx }: Call): Promise<boolean> {
    const now = await this.members.lock(tx, member);
    return (
      !atLeast(now.role, role ?? now.role) || (steward === true && !now.steward) || (auditor === true && !now.auditor)
    );
  }

  async run({ member, ...change }: SetMemberRole, call: Call): Promise<MemberSummary> {
    if (Object.keys(change).length === 0) throw new Refusal('invalid', 'Pass role, steward or auditor.');
    const changed = await this.members.set(call, member, change);
    await this.offers.endUnissued(call, changed.id);
    return changed;
  }
}
