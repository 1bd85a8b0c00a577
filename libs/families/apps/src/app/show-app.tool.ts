import { Doc, IsListOf, IsShape, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsOptional, IsString } from 'class-validator';
import { BranchSummary } from '../branch/branch.shapes.js';
import { Branches } from '../branch/branches.js';
import { ListingState } from '../directory/directory.shapes.js';
import { Listings } from '../directory/listings.js';
import { AppAccounts } from '../outbound/app-accounts.js';
import { DeploymentSummary } from '../release/release.shapes.js';
import { Releases } from '../release/releases.js';
import { LiveSchedule } from '../schedule/schedule.shapes.js';
import { Schedules } from '../schedule/schedules.js';
import { webhookUrl } from '../webhook/webhook-path.js';
import { AppSummary, EXAMPLE_APP, OfApp } from './app.shapes.js';
import { Apps } from './apps.js';

class LiveWebhook {
  @Doc('Who sends it.') @IsString() readonly service!: string;
  @Doc('The setting with its signing secret.') @IsString() readonly setting!: string;
  @Doc('Where they send it.') @IsString() readonly url!: string;
}

class AccountSummary {
  @Doc('Its address as a member, by which an admin adds it to groups.') @IsString() readonly email!: string;
  @Doc('Who answers its held calls.') @IsString() readonly responsible!: string;
  @Doc('The tools that it may call.') @IsListOf({ type: 'string' }) readonly tools!: readonly string[];
}

class AppDetails extends AppSummary {
  @Doc('The commit of main.') @IsString() readonly main!: string;
  @Doc('Its open branches.') @IsListOf(BranchSummary) readonly branches!: readonly BranchSummary[];
  @Doc('Its five latest deployments.') @IsListOf(DeploymentSummary) readonly deployments!: readonly DeploymentSummary[];
  @Doc("Production's schedules.") @IsListOf(LiveSchedule) readonly schedules!: readonly LiveSchedule[];
  @Doc("Production's webhooks.") @IsListOf(LiveWebhook) readonly webhooks!: readonly LiveWebhook[];
  @Doc('Its service account, if it calls tools.')
  @IsOptional()
  @IsShape(AccountSummary)
  readonly account?: AccountSummary;
  @Doc('Its place in the directory.') @IsOptional() @IsShape(ListingState) readonly listing?: ListingState;
}

@Tool({
  name: 'app_show',
  summary: 'Show an app: its host, open branches with their previews, latest deployments, and what production runs.',
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: OfApp,
  output: AppDetails,
  refuses: ['not_found'],
  example: EXAMPLE_APP,
})
export class ShowAppTool implements Handler<OfApp, AppDetails> {
  constructor(
    private readonly apps: Apps,
    private readonly branches: Branches,
    private readonly releases: Releases,
    private readonly schedules: Schedules,
    private readonly accounts: AppAccounts,
    private readonly listings: Listings,
  ) {}

  async run(input: OfApp, call: Call): Promise<AppDetails> {
    const app = await this.apps.find(call, input.app);
    const [main, branches, deployments, { manifest }, schedules, account, listing] = await Promise.all([
      this.releases.main(call.db, app.id),
      this.branches.summaries(call.db, app.id),
      this.releases.deployments(call.db, app.id, 5),
      this.releases.current(call.db, app.id),
      this.schedules.of(call.db, app.id),
      this.accounts.of(call.db, app.id),
      this.listings.stateOf(call.db, app.id),
    ]);
    const summary = this.apps.summaryOf(app);
    return {
      ...{ ...summary, main, branches, deployments, schedules, listing },
      webhooks: manifest.webhooks.map(({ service, secret }) => ({
        service,
        setting: secret,
        url: webhookUrl(summary.url, service),
      })),
      account: account && { email: account.email, responsible: account.responsible, tools: account.tools },
    };
  }
}
