import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { RuleBook } from './rule-book.js';
import { SetRule, ShownRule } from './rule.shapes.js';

@Tool({
  name: 'tool_rule_set',
  summary:
    'Give a level, or a group that must approve, to calls that match a filter, such as amounts over 500. The strictest match wins.',
  effect: 'execute',
  level: 'ask',
  levels: ['ask', 'deny'],
  permission: 'rules:set',
  answeredBy: 'owner',
  idempotent: true,
  input: SetRule,
  output: ShownRule,
  refuses: ['not_found'],
  example: { object: 'invoice', where: { amount: { gt: 500 } }, level: 'ask' },
})
export class SetRuleTool implements Handler<SetRule, ShownRule> {
  constructor(private readonly book: RuleBook) {}

  widens(rule: SetRule, call: Call): Promise<boolean> {
    return this.book.loosens(call, rule);
  }

  run(rule: SetRule, call: Call): Promise<ShownRule> {
    return this.book.set(call, rule);
  }
}
