import type { Seat } from '@remit/identity';
import { Doc, IsOneOf, ROLES, type Role } from '@remit/kernel';
import { IsBoolean, IsString } from 'class-validator';

export class WorkspaceSummary {
  @Doc('Its permanent name, by which calls address it.') @IsString() readonly slug!: string;
  @Doc('Its display name.') @IsString() readonly name!: string;
  @Doc('Whether it is marked for development.') @IsBoolean() readonly development!: boolean;
}

export class SeatSummary extends WorkspaceSummary {
  @Doc('Whether it is archived, and so open only to its owners.') @IsBoolean() readonly archived!: boolean;
  @Doc("The caller's role there.") @IsOneOf(ROLES) readonly role!: Role;
  @Doc('Whether the caller decides on proposals there.') @IsBoolean() readonly steward!: boolean;
  @Doc('Whether the caller reads its whole audit trail.') @IsBoolean() readonly auditor!: boolean;
}

export function summaryOf({
  workspace: { slug, name, development, archived },
  role,
  steward,
  auditor,
}: Seat): SeatSummary {
  return { slug, name, development, archived, role, steward, auditor };
}
