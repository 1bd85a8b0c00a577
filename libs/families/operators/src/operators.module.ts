import { Module } from '@nestjs/common';
import { AppsModule } from '@remit/apps';
import { ReviewAppTool } from './review/review-app.tool.js';
import { SearchReviewsTool } from './review/search-reviews.tool.js';
import { ShowReviewTool } from './review/show-review.tool.js';
import { Targets } from './targets.js';

@Module({ imports: [AppsModule], providers: [Targets, ReviewAppTool, SearchReviewsTool, ShowReviewTool] })
export class OperatorsModule {}
