import { exampleId, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { RuleBook } from './rule-book.js';
import { RuleRef, ShownRule } from './rule.shapes.js';

@Tool({
  name: 'tool_rule_archive',
  summary: 'Remove a rule. An owner answers.',
  effect: 'execute',
  level: 'ask',
  levels: ['ask', 'deny'],
  permission: 'rules:set',
  answeredBy: 'owner',
  input: RuleRef,
  output: ShownRule,
  refuses: ['not_found'],
  example: { id: exampleId('rule') },
})
export class ArchiveRuleTool implements Handler<RuleRef, ShownRule> {
  constructor(private readonly book: RuleBook) {}

  run({ id }: RuleRef, call: Call): Promise<ShownRule> {
    return this.book.archive(call, id);
  }
}
