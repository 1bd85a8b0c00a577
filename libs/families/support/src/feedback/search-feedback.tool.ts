import { Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { FeedbackBox } from './feedback-box.js';
import { FeedbackPage } from './feedback.shapes.js';

@Tool({
  name: 'feedback_search',
  summary: 'List feedback, newest first, with its verdicts. Only admins see that of others.',
  effect: 'read',
  level: 'allow',
  permission: 'feedback:give',
  input: Search,
  output: FeedbackPage,
  refuses: [],
  example: {},
})
export class SearchFeedbackTool implements Handler<Search, FeedbackPage> {
  constructor(private readonly box: FeedbackBox) {}

  run(search: Search, call: Call): Promise<FeedbackPage> {
    return this.box.search(call, search, false);
  }
}
