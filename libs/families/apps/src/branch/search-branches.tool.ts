import { pageOf, PageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_APP, SearchInApp } from '../app/app.shapes.js';
import { Apps } from '../app/apps.js';
import { BranchSummary } from './branch.shapes.js';
import { Branches } from './branches.js';

class BranchPage extends PageOf(BranchSummary) {}

@Tool({
  name: 'app_branch_search',
  summary: "List an app's open branches, each with the state of its sandbox and its preview.",
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: SearchInApp,
  output: BranchPage,
  refuses: ['not_found'],
  example: EXAMPLE_APP,
})
export class SearchBranchesTool implements Handler<SearchInApp, BranchPage> {
  constructor(
    private readonly apps: Apps,
    private readonly branches: Branches,
  ) {}

  async run(search: SearchInApp, call: Call): Promise<BranchPage> {
    const app = await this.apps.find(call, search.app);
    return pageOf(await this.branches.summaries(call.db, app.id), search, ({ name }) => name);
  }
}
