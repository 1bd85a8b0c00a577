import { Doc, IsOneOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString, Matches, MaxLength } from 'class-validator';
import { FeedbackBox } from './feedback-box.js';
import { FeedbackWithCalls, KINDS, type Kind } from './feedback.shapes.js';

class CreateFeedback {
  @Doc('What it is.') @IsOneOf(KINDS) readonly kind!: Kind;

  @Doc("What you tried, expected and got. Leave out records' values.")
  @IsString()
  @Matches(/\S/)
  @MaxLength(10_000)
  readonly text!: string;
}

@Tool({
  name: 'feedback_create',
  summary: "Tell the workspace's admins of a problem, an idea or what worked well. Your recent calls are attached.",
  effect: 'execute',
  level: 'allow',
  permission: 'feedback:give',
  additive: true,
  input: CreateFeedback,
  output: FeedbackWithCalls,
  refuses: ['rate_limited'],
  example: { kind: 'problem', text: 'I found no way to rename a choice.' },
})
export class CreateFeedbackTool implements Handler<CreateFeedback, FeedbackWithCalls> {
  constructor(private readonly box: FeedbackBox) {}

  run({ kind, text }: CreateFeedback, call: Call): Promise<FeedbackWithCalls> {
    return this.box.add(call, kind, text);
  }
}
