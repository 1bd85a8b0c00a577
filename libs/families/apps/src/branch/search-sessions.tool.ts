import { Doc, IsOneOf, pageOf, PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { BranchSummary } from './branch.shapes.js';
import { Branches } from './branches.js';

class WorkSession extends BranchSummary {
  @Doc('What is being worked on.') @IsOneOf(['branch']) readonly kind!: 'branch';
}

class SessionPage extends PageOf(WorkSession) {}

@Tool({
  name: 'session_search',
  summary: 'List the work under way in the workspace: the open branches of all apps, each with sandbox and preview.',
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: Search,
  output: SessionPage,
  refuses: [],
  example: {},
})
export class SearchSessionsTool implements Handler<Search, SessionPage> {
  constructor(private readonly branches: Branches) {}

  async run(search: Search, call: Call): Promise<SessionPage> {
    const sessions = (await this.branches.summaries(call.db)).map((branch) => ({ kind: 'branch' as const, ...branch }));
    return pageOf(sessions, search, ({ app, name }) => `${app} ${name}`);
  }
}
