import { PageOf, pageOf, Search, Tool } from '@remit/kernel';
import { Access, type Call, type Handler } from '@remit/pipeline';
import { ToolIndex } from './tool-index.js';
import { summaryOf, ToolSummary } from './tool.shapes.js';

class ToolPage extends PageOf(ToolSummary) {}

@Tool({
  name: 'tool_search',
  summary: 'Find the tools that you may call, best match first. The keyword can be a name or a sentence.',
  effect: 'read',
  level: 'allow',
  permission: 'calls:follow',
  input: Search,
  output: ToolPage,
  refuses: [],
  example: { keyword: 'add a column' },
})
export class SearchToolsTool implements Handler<Search, ToolPage> {
  constructor(
    private readonly access: Access,
    private readonly index: ToolIndex,
  ) {}

  async run(search: Search, { caller, seat }: Call): Promise<ToolPage> {
    const offers = await this.access.offers(caller, [seat]);
    const found = search.keyword?.trim() ? this.index.rank(offers, search.keyword) : offers;
    return pageOf(found.map(summaryOf), search);
  }
}
