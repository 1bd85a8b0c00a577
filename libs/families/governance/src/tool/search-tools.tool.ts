import { Doc, IsName, PageOf, pageOf, Search, Tool } from '@remit/kernel';
import { Access, Catalogue, type Call, type Handler } from '@remit/pipeline';
import { IsOptional } from 'class-validator';
import { ToolIndex } from './tool-index.js';
import { summaryOf, ToolSummary } from './tool.shapes.js';

class SearchTools extends Search {
  @Doc("Only this connection's operations.") @IsOptional() @IsName() readonly connection?: string;
}

class ToolPage extends PageOf(ToolSummary) {}

@Tool({
  name: 'tool_search',
  summary:
    "Find tools and connections' operations, best match first. The keyword can be a name or a sentence. An operation at deny must be exposed with tool_level_set.",
  effect: 'read',
  level: 'allow',
  permission: 'calls:follow',
  input: SearchTools,
  output: ToolPage,
  refuses: [],
  example: { keyword: 'add a column' },
})
export class SearchToolsTool implements Handler<SearchTools, ToolPage> {
  constructor(
    private readonly access: Access,
    private readonly catalogue: Catalogue,
  ) {}

  async run(search: SearchTools, { caller, seat }: Call): Promise<ToolPage> {
    const [tools, offerOf] = await Promise.all([this.catalogue.of(seat.workspace), this.access.sight(caller, seat)]);
    const { keyword = '', connection } = search;
    const found = (keyword.trim() ? (await ToolIndex.of(tools)).rank(keyword) : tools)
      .map((tool) => (connection === undefined || tool.spec.connection === connection ? offerOf(tool) : undefined))
      .filter((offer) => offer !== undefined);
    const page = pageOf(found, search);
    return { ...page, items: page.items.map(summaryOf) };
  }
}
