import { exampleId, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { FeedbackBox } from './feedback-box.js';
import { FeedbackWithCalls, OfFeedback } from './feedback.shapes.js';

@Tool({
  name: 'feedback_show',
  summary: 'Show one item of feedback, with the calls that led up to it.',
  effect: 'read',
  level: 'allow',
  permission: 'feedback:give',
  input: OfFeedback,
  output: FeedbackWithCalls,
  refuses: ['not_found'],
  example: { id: exampleId('feedback') },
})
export class ShowFeedbackTool implements Handler<OfFeedback, FeedbackWithCalls> {
  constructor(private readonly box: FeedbackBox) {}

  run({ id }: OfFeedback, call: Call): Promise<FeedbackWithCalls> {
    return this.box.find(call, id);
  }
}
