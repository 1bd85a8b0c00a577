import { PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ListedApp, listedApp } from './directory.shapes.js';
import { Listings } from './listings.js';

class ListedAppPage extends PageOf(ListedApp) {}

@Tool({
  name: 'app_public_search',
  summary: 'Search the directory: the apps that workspaces here have published and an operator has passed.',
  effect: 'read',
  level: 'allow',
  permission: 'apps:open',
  input: Search,
  output: ListedAppPage,
  refuses: [],
  example: { keyword: 'invoices' },
})
export class SearchPublicTool implements Handler<Search, ListedAppPage> {
  constructor(private readonly listings: Listings) {}

  async run(search: Search, call: Call): Promise<ListedAppPage> {
    const page = await this.listings.search(call.db, 'passed', search);
    return { ...page, items: page.items.map((offered) => listedApp(offered, offered.edition)) };
  }
}
