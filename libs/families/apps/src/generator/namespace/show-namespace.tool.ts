import { Doc, IsListOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { Snapshots } from '../../code/snapshots.js';
import { named } from '../declarations.js';
import { NamedOnBranch, READ_REFUSALS } from '../generator.shapes.js';
import { readModels } from '../model/models.js';
import { readPages } from '../page/pages.js';
import { AppNamespace, readNamespaces } from './namespaces.js';

class ShownNamespace extends AppNamespace {
  @Doc('Its pages.') @IsListOf({ type: 'string' }) readonly pages!: string[];
  @Doc('The models whose operations it has.') @IsListOf({ type: 'string' }) readonly models!: string[];
}

@Tool({
  name: 'app_namespace_show',
  summary: 'Show one namespace as a branch has it, and what it guards.',
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: NamedOnBranch,
  output: ShownNamespace,
  refuses: READ_REFUSALS,
  example: { ...EXAMPLE_BRANCH, name: 'api' },
})
export class ShowNamespaceTool implements Handler<NamedOnBranch, ShownNamespace> {
  constructor(private readonly snapshots: Snapshots) {}

  async run(input: NamedOnBranch, call: Call): Promise<ShownNamespace> {
    const snapshot = await this.snapshots.of(input, call);
    const found = named('namespace', input.name, await readNamespaces(snapshot), ({ name }) => [name]);
    const inside = (all: readonly { name: string; namespace: string | null }[]): string[] =>
      all.filter(({ namespace }) => namespace === found.name).map(({ name }) => name);
    return { ...found, pages: inside(await readPages(snapshot)), models: inside(await readModels(snapshot)) };
  }
}
