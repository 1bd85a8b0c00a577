import { Module } from '@nestjs/common';
import { AppsModule } from '@remit/apps';
import { ArtifactsModule } from '@remit/artifacts';
import { BillingModule } from '@remit/billing';
import { WorkspacesModule } from '@remit/workspaces';
import { EraseUserTool } from './person/erase-user.tool.js';
import { ReviewAppTool } from './review/review-app.tool.js';
import { SearchReviewsTool } from './review/search-reviews.tool.js';
import { ShowReviewTool } from './review/show-review.tool.js';
import { ReinstateAppTool } from './site/reinstate-app.tool.js';
import { ReinstateArtifactTool } from './site/reinstate-artifact.tool.js';
import { SearchSitesTool } from './site/search-sites.tool.js';
import { SetAppLimitsTool } from './site/set-app-limits.tool.js';
import { Sites } from './site/sites.js';
import { TakeAppDownTool } from './site/take-app-down.tool.js';
import { TakeArtifactDownTool } from './site/take-artifact-down.tool.js';
import { Targets } from './targets.js';
import { SearchTenantsTool } from './workspace/search-workspaces.tool.js';
import { SetPlanTool } from './workspace/set-plan.tool.js';

@Module({
  imports: [AppsModule, ArtifactsModule, BillingModule, WorkspacesModule],
  providers: [
    ...[Targets, EraseUserTool, SearchTenantsTool, SetPlanTool],
    ...[ReviewAppTool, SearchReviewsTool, ShowReviewTool],
    ...[Sites, SearchSitesTool, SetAppLimitsTool],
    ...[ReinstateAppTool, ReinstateArtifactTool, TakeAppDownTool, TakeArtifactDownTool],
  ],
})
export class OperatorsModule {}
