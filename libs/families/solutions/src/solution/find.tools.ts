import { GroupDirectory } from '@remit/identity';
import { PageOf, pageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { SolutionRef } from '../model/options.js';
import { SolutionViews } from './solution-views.js';
import { SolutionDetails, SolutionSummary } from './solution.shapes.js';
import { Solutions } from './solutions.js';

class SolutionPage extends PageOf(SolutionSummary) {}

@Tool({
  name: 'solution_search',
  summary: 'List the solutions that you may build or open, with their addresses.',
  effect: 'read',
  level: 'allow',
  permission: 'solutions:open',
  input: Search,
  output: SolutionPage,
  refuses: [],
  example: {},
})
export class SearchSolutionsTool implements Handler<Search, SolutionPage> {
  constructor(
    private readonly solutions: Solutions,
    private readonly views: SolutionViews,
    private readonly groups: GroupDirectory,
  ) {}

  async run(search: Search, call: Call): Promise<SolutionPage> {
    const [solutions, groups] = await Promise.all([this.solutions.visible(call), this.groups.all(call.db)]);
    const summaries = solutions.map((solution) => this.views.summary(call.seat, solution, groups));
    return pageOf(summaries, search, ({ name, label, description }) => [name, label, description].join(' '));
  }
}

@Tool({
  name: 'solution_show',
  summary: "Show a solution's settings, its version in each environment, and its open edit.",
  effect: 'read',
  level: 'allow',
  permission: 'solutions:build',
  input: SolutionRef,
  output: SolutionDetails,
  refuses: ['not_found'],
  example: { solution: 'billing' },
})
export class ShowSolutionTool implements Handler<SolutionRef, SolutionDetails> {
  constructor(
    private readonly solutions: Solutions,
    private readonly views: SolutionViews,
  ) {}

  async run({ solution }: SolutionRef, call: Call): Promise<SolutionDetails> {
    return this.views.details(call, await this.solutions.named(call, solution));
  }
}
