import { Module } from '@nestjs/common';
import { CreateFeedbackTool } from './feedback/create-feedback.tool.js';
import { FeedbackBox } from './feedback/feedback-box.js';
import { ReviewFeedbackTool } from './feedback/review-feedback.tool.js';
import { SearchFeedbackTool } from './feedback/search-feedback.tool.js';
import { SearchFeedbackQueueTool } from './feedback/search-queue.tool.js';
import { ShowFeedbackTool } from './feedback/show-feedback.tool.js';
import { ShowGuideTool } from './guide/show-guide.tool.js';

@Module({
  providers: [
    ...[FeedbackBox, CreateFeedbackTool, ReviewFeedbackTool, SearchFeedbackTool, SearchFeedbackQueueTool],
    ...[ShowFeedbackTool, ShowGuideTool],
  ],
})
export class SupportModule {}
