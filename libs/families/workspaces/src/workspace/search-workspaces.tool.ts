import { PageOf, pageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { SeatSummary, summaryOf } from './workspace.shapes.js';

class WorkspacePage extends PageOf(SeatSummary) {}

@Tool({
  name: 'workspace_search',
  summary: 'List the workspaces that you reach, with your role in each.',
  effect: 'read',
  level: 'allow',
  permission: 'self',
  input: Search,
  output: WorkspacePage,
  refuses: [],
  example: {},
})
export class SearchWorkspacesTool implements Handler<Search, WorkspacePage> {
  run(search: Search, { caller }: Call): WorkspacePage {
    const live = caller.seats.filter(({ workspace }) => !workspace.archived);
    return pageOf(live.map(summaryOf), search, ({ slug, name }) => `${slug} ${name}`);
  }
}
