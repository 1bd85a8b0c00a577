import { pageOf, PageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { Snapshots } from '../../code/snapshots.js';
import { READ_REFUSALS, SearchOnBranch } from '../generator.shapes.js';
import { AppPage, readPages } from './pages.js';

class AppPageList extends PageOf(AppPage) {}

@Tool({
  name: 'app_page_search',
  summary: "List a branch's pages with their paths, read from its code.",
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: SearchOnBranch,
  output: AppPageList,
  refuses: READ_REFUSALS,
  example: EXAMPLE_BRANCH,
})
export class SearchPagesTool implements Handler<SearchOnBranch, AppPageList> {
  constructor(private readonly snapshots: Snapshots) {}

  async run(input: SearchOnBranch, call: Call): Promise<AppPageList> {
    return pageOf(
      await readPages(await this.snapshots.of(input, call)),
      input,
      ({ name, title }) => `${name} ${title}`,
    );
  }
}
