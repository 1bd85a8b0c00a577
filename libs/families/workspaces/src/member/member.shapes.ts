import { Doc, IsId, IsListOf, IsOneOf, OrNull, ROLES, Search, type Role } from '@remit/kernel';
import { IsBoolean, IsOptional, IsString, MaxLength } from 'class-validator';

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

  @Doc('Set for a service account: the email address of the person who answers for it.')
  @IsString()
  @OrNull()
  readonly responsible!: string | null;
}

export class SearchMembers extends Search {
  @Doc('Only people, or only service accounts.')
  @IsOptional()
  @IsOneOf(['person', 'service_account'])
  readonly kind?: 'person' | 'service_account';
}

export class ServiceAccountSummary {
  @Doc("The membership's id.") @IsId() readonly id!: string;
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc('The address by which tools that take a member know it. It gets no mail.') @IsString() readonly email!: string;
  @Doc('Its role.') @IsOneOf(ROLES) readonly role!: Role;
  @Doc('The email address of the person who answers its held calls.') @IsString() readonly responsible!: string;
}
