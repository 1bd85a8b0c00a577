import { keywordSql, pageFrom, Params } from '@remit/database';
import { Addresses } from '@remit/hosting';
import { PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Site } from './site.shapes.js';

class SitePage extends PageOf(Site) {}

@Tool({
  name: 'operator_site_search',
  summary: "Find any workspace's apps and shared artifacts, by name or by a link to one. Those taken down come first.",
  effect: 'read',
  level: 'none',
  permission: 'instance:operate',
  input: Search,
  output: SitePage,
  refuses: ['not_operator'],
  example: { keyword: 'payroll' },
})
export class SearchSitesTool implements Handler<Search, SitePage> {
  constructor(private readonly addresses: Addresses) {}

  async run(search: Search, { db }: Call): Promise<SitePage> {
    // A complaint comes with a link, which may be a preview's: its host ends with the app's.
    const linked = this.addresses.labelIn(URL.parse(search.keyword ?? '')?.host);
    const params = new Params();
    const where =
      linked === undefined
        ? keywordSql(search.keyword, ['slug', 'name', 'label'], params)
        : [`right('--' || ${params.add(linked)}, length(label) + 2) = '--' || label`];
    const query = { select: '*', from: 'operated_sites()', where, orderBy: 'taken_down IS NULL, slug, name', params };
    const page = await pageFrom<Omit<Site, 'url'> & { label: string }>(db, query, { ...search, exact_total: true });
    return { ...page, items: page.items.map(({ label, ...site }) => ({ ...site, url: this.addresses.urlOf(label) })) };
  }
}
