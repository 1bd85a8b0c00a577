import { Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { FeedbackBox } from './feedback-box.js';
import { FeedbackPage } from './feedback.shapes.js';

@Tool({
  name: 'feedback_queue_search',
  summary: "List the feedback that waits for a person's review, oldest first.",
  effect: 'read',
  level: 'allow',
  permission: 'feedback:review',
  input: Search,
  output: FeedbackPage,
  refuses: [],
  example: {},
})
export class SearchFeedbackQueueTool implements Handler<Search, FeedbackPage> {
  constructor(private readonly box: FeedbackBox) {}

  run(search: Search, call: Call): Promise<FeedbackPage> {
    return this.box.search(call, search, true);
  }
}
