import { Doc, IsListOf, PageOf, pageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { headOf } from './object-details.js';
import { ObjectHead } from './object.shapes.js';
import { Objects } from './objects.js';

class ObjectSummary extends ObjectHead {
  @Doc('The names of its columns.') @IsListOf({ type: 'string' }) readonly dimensions!: readonly string[];
}

class ObjectPage extends PageOf(ObjectSummary) {}

@Tool({
  name: 'object_search',
  summary: 'List the objects (tables) that you may reach, as short summaries.',
  effect: 'read',
  level: 'allow',
  permission: 'records:read',
  input: Search,
  output: ObjectPage,
  refuses: [],
  example: {},
})
export class SearchObjectsTool implements Handler<Search, ObjectPage> {
  constructor(private readonly objects: Objects) {}

  async run(search: Search, call: Call): Promise<ObjectPage> {
    const summaries = (await this.objects.visible(call)).map((model) => ({
      ...headOf(model),
      dimensions: model.dimensions.map(({ name }) => name),
    }));
    return pageOf(summaries, search, ({ name, label, description, dimensions }) =>
      [name, label, description, ...dimensions].join(' '),
    );
  }
}
