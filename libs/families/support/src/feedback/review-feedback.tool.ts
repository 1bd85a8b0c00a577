import { Doc, exampleId, IsOneOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsOptional, IsString, MaxLength } from 'class-validator';
import { FeedbackBox } from './feedback-box.js';
import { FeedbackWithCalls, OfFeedback, VERDICTS, type Verdict } from './feedback.shapes.js';

class ReviewFeedback extends OfFeedback {
  @Doc('accepted: it will be acted on. resolved: it has been.') @IsOneOf(VERDICTS) readonly verdict!: Verdict;
  @Doc('A word for whoever filed it.') @IsOptional() @IsString() @MaxLength(2000) readonly note?: string;
}

@Tool({
  name: 'feedback_review',
  summary: 'Record what you make of an item of feedback, which takes it out of the queue.',
  effect: 'execute',
  level: 'none',
  permission: 'feedback:review',
  input: ReviewFeedback,
  output: FeedbackWithCalls,
  refuses: ['not_found'],
  example: { id: exampleId('feedback'), verdict: 'accepted' },
})
export class ReviewFeedbackTool implements Handler<ReviewFeedback, FeedbackWithCalls> {
  constructor(private readonly box: FeedbackBox) {}

  run({ id, verdict, note }: ReviewFeedback, call: Call): Promise<FeedbackWithCalls> {
    return this.box.review(call, id, { verdict, note: note ?? null });
  }
}
