import { pageOf, PageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { Snapshots } from '../../code/snapshots.js';
import { DeclaredSchedule, readManifest } from '../../manifest/manifest.js';
import { READ_REFUSALS, SearchOnBranch } from '../generator.shapes.js';

class DeclaredScheduleList extends PageOf(DeclaredSchedule) {}

@Tool({
  name: 'app_schedule_search',
  summary: "List the schedules that a branch declares. app_show has how production's stand.",
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: SearchOnBranch,
  output: DeclaredScheduleList,
  refuses: READ_REFUSALS,
  example: EXAMPLE_BRANCH,
})
export class SearchSchedulesTool implements Handler<SearchOnBranch, DeclaredScheduleList> {
  constructor(private readonly snapshots: Snapshots) {}

  async run(input: SearchOnBranch, call: Call): Promise<DeclaredScheduleList> {
    const { repository, head } = await this.snapshots.of(input, call);
    return pageOf((await readManifest(repository, head)).schedules, input, ({ name }) => name);
  }
}
