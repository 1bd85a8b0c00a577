import { pageOf, PageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { Snapshots } from '../../code/snapshots.js';
import { READ_REFUSALS, SearchOnBranch } from '../generator.shapes.js';
import { AppModel, readModels } from './models.js';

class AppModelList extends PageOf(AppModel) {}

@Tool({
  name: 'app_model_search',
  summary: "List a branch's models with their attributes, read from its code.",
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: SearchOnBranch,
  output: AppModelList,
  refuses: READ_REFUSALS,
  example: EXAMPLE_BRANCH,
})
export class SearchModelsTool implements Handler<SearchOnBranch, AppModelList> {
  constructor(private readonly snapshots: Snapshots) {}

  async run(input: SearchOnBranch, call: Call): Promise<AppModelList> {
    return pageOf(
      await readModels(await this.snapshots.of(input, call)),
      input,
      ({ name, table }) => `${name} ${table}`,
    );
  }
}
