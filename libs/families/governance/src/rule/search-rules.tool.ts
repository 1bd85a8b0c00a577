import { pageOf, PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { RuleBook } from './rule-book.js';
import { ShownRule } from './rule.shapes.js';

class RulePage extends PageOf(ShownRule) {}

@Tool({
  name: 'tool_rule_search',
  summary: "List the rules on tools' arguments and on objects' changes.",
  effect: 'read',
  level: 'allow',
  permission: 'workspace:read',
  input: Search,
  output: RulePage,
  refuses: [],
  example: {},
})
export class SearchRulesTool implements Handler<Search, RulePage> {
  constructor(private readonly book: RuleBook) {}

  async run(search: Search, call: Call): Promise<RulePage> {
    return pageOf(await this.book.list(call), search, (rule) => JSON.stringify(Object.values(rule)));
  }
}
