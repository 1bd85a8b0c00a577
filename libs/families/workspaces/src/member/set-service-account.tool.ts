import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString, MaxLength } from 'class-validator';
import { ServiceAccountSummary } from './member.shapes.js';
import { ServiceAccounts } from './service-accounts.js';

class SetServiceAccount {
  @Doc('Its name or id.') @IsName() readonly service_account!: string;

  @Doc('The email address or id of the member who answers its held calls.')
  @IsString()
  @MaxLength(320)
  readonly responsible!: string;
}

@Tool({
  name: 'service_account_set',
  summary: 'Make another person responsible for a service account.',
  effect: 'execute',
  level: 'none',
  permission: 'members:manage',
  idempotent: true,
  input: SetServiceAccount,
  output: ServiceAccountSummary,
  refuses: ['not_found'],
  example: { service_account: 'nightly-import', responsible: 'colleague@example.com' },
})
export class SetServiceAccountTool implements Handler<SetServiceAccount, ServiceAccountSummary> {
  constructor(private readonly accounts: ServiceAccounts) {}

  run({ service_account, responsible }: SetServiceAccount, call: Call): Promise<ServiceAccountSummary> {
    return this.accounts.handOver(call, service_account, responsible);
  }
}
