import { Default, Doc, IsName, IsOneOf, ROLES, Tool, type Role } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsOptional, IsString, MaxLength } from 'class-validator';
import { ServiceAccountSummary } from './member.shapes.js';
import { ServiceAccounts } from './service-accounts.js';

class CreateServiceAccount {
  @Doc('Its permanent name: small letters, digits and hyphens.') @IsName() readonly name!: string;

  @Doc('Its role.')
  @Default('member')
  @IsOneOf(ROLES.filter((role) => role !== 'owner'))
  readonly role!: Role;

  @Doc('The email address or id of the member who answers its held calls. Default: you.')
  @IsOptional()
  @IsString()
  @MaxLength(320)
  readonly responsible?: string;
}

@Tool({
  name: 'service_account_create',
  summary: 'Create a member that is a program. Give it a token with grant_issue.',
  effect: 'execute',
  level: 'none',
  permission: 'members:manage',
  additive: true,
  input: CreateServiceAccount,
  output: ServiceAccountSummary,
  refuses: ['not_found', 'taken'],
  example: { name: 'nightly-import', role: 'member', responsible: 'colleague@example.com' },
})
export class CreateServiceAccountTool implements Handler<CreateServiceAccount, ServiceAccountSummary> {
  constructor(private readonly accounts: ServiceAccounts) {}

  run({ name, role, responsible }: CreateServiceAccount, call: Call): Promise<ServiceAccountSummary> {
    return this.accounts.create(call, name, role, responsible);
  }
}
