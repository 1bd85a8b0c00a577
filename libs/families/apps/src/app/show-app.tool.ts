import { Doc, IsListOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString } from 'class-validator';
import { BranchSummary } from '../branch/branch.shapes.js';
import { Branches } from '../branch/branches.js';
import { DeploymentSummary } from '../release/release.shapes.js';
import { Releases } from '../release/releases.js';
import { AppSummary, EXAMPLE_APP, OfApp } from './app.shapes.js';
import { Apps } from './apps.js';

class AppDetails extends AppSummary {
  @Doc('The commit of main.') @IsString() readonly main!: string;
  @Doc('Its open branches.') @IsListOf(BranchSummary) readonly branches!: readonly BranchSummary[];
  @Doc('Its five latest deployments.') @IsListOf(DeploymentSummary) readonly deployments!: readonly DeploymentSummary[];
}

@Tool({
  name: 'app_show',
  summary: 'Show an app: its host, its open branches with their previews, and its latest deployments.',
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
  ) {}

  async run(input: OfApp, call: Call): Promise<AppDetails> {
    const app = await this.apps.find(call, input.app);
    const [main, branches, deployments] = await Promise.all([
      this.releases.main(call.db, app.id),
      this.branches.summaries(call.db, app.id),
      this.releases.deployments(call.db, app.id, 5),
    ]);
    return { ...this.apps.summaryOf(app), main, branches, deployments };
  }
}
