import { pageOf, PageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { Snapshots } from '../../code/snapshots.js';
import { READ_REFUSALS, SearchOnBranch } from '../generator.shapes.js';
import { AppNamespace, readNamespaces } from './namespaces.js';

class AppNamespaceList extends PageOf(AppNamespace) {}

@Tool({
  name: 'app_namespace_search',
  summary: "List a branch's namespaces with their sign-in, read from its code.",
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: SearchOnBranch,
  output: AppNamespaceList,
  refuses: READ_REFUSALS,
  example: EXAMPLE_BRANCH,
})
export class SearchNamespacesTool implements Handler<SearchOnBranch, AppNamespaceList> {
  constructor(private readonly snapshots: Snapshots) {}

  async run(input: SearchOnBranch, call: Call): Promise<AppNamespaceList> {
    return pageOf(
      await readNamespaces(await this.snapshots.of(input, call)),
      input,
      ({ name, title }) => `${name} ${title}`,
    );
  }
}
