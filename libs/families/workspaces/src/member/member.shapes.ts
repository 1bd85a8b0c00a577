import { Doc, IsId, IsListOf, IsOneOf, OrNull, ROLES, type Role } from '@remit/kernel';
import { IsBoolean, IsString, MaxLength } from 'class-validator';

export class MemberRef {
  @Doc("The member's email address or id.") @IsString() @MaxLength(320) readonly member!: string;
}

export class MemberSummary {
  @Doc("The membership's id.") @IsId() readonly id!: string;
  @Doc("The person's email address.") @IsString() readonly email!: string;
  @Doc("The person's name, if known.") @IsString() @OrNull() readonly name!: string | null;
  @Doc('Their role.') @IsOneOf(ROLES) readonly role!: Role;
  @Doc('Whether they decide on proposals.') @IsBoolean() readonly steward!: boolean;
  @Doc('Whether they read the whole audit trail.') @IsBoolean() readonly auditor!: boolean;
}

export class ListedMember extends MemberSummary {
  @Doc('The names of their groups.') @IsListOf({ type: 'string' }) readonly groups!: readonly string[];
}
