import { pageOf, PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { AppSummary } from './app.shapes.js';
import { Apps } from './apps.js';

class AppPage extends PageOf(AppSummary) {}

@Tool({
  name: 'app_search',
  summary: "List the workspace's apps, with the address of each.",
  effect: 'read',
  level: 'allow',
  permission: 'apps:open',
  input: Search,
  output: AppPage,
  refuses: [],
  example: { keyword: 'desk' },
})
export class SearchAppsTool implements Handler<Search, AppPage> {
  constructor(private readonly apps: Apps) {}

  async run(search: Search, call: Call): Promise<AppPage> {
    const summaries = (await this.apps.all(call.db)).map((app) => this.apps.summaryOf(app));
    return pageOf(summaries, search, ({ name }) => name);
  }
}
