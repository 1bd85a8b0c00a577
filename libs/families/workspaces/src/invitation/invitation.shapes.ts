import { Doc, IsId, IsOneOf, IsTime, ROLES, type Role } from '@remit/kernel';
import { IsString } from 'class-validator';

export class InvitationRef {
  @Doc("The invitation's id.") @IsId() readonly invitation!: string;
}

export class InvitationSummary {
  @Doc("The invitation's id.") @IsId() readonly id!: string;
  @Doc('The role that it gives.') @IsOneOf(ROLES) readonly role!: Role;
  @Doc('The email address of its sender.') @IsString() readonly invited_by!: string;
  @Doc('When it expires.') @IsTime() readonly expires_at!: string;
}

export class ReceivedInvitation extends InvitationSummary {
  @Doc("The workspace's slug.") @IsString() readonly workspace!: string;
  @Doc("The workspace's display name.") @IsString() readonly workspace_name!: string;
}
