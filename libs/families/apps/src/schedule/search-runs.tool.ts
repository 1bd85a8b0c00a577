import { Doc, IsName, IsOneOf, PageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsOptional } from 'class-validator';
import { EXAMPLE_APP, SearchInApp } from '../app/app.shapes.js';
import { Apps } from '../app/apps.js';
import { ScheduleRuns } from './schedule-runs.js';
import { RUN_OUTCOMES, RunSummary, type RunOutcome } from './schedule.shapes.js';

class SearchRuns extends SearchInApp {
  @Doc("Only this schedule's.") @IsOptional() @IsName() readonly name?: string;
  @Doc('Only those that went so.') @IsOptional() @IsOneOf(RUN_OUTCOMES) readonly outcome?: RunOutcome;
}

class RunPage extends PageOf(RunSummary) {}

@Tool({
  name: 'app_schedule_run_search',
  summary: "List the runs of an app's schedules in the last 30 days, newest first.",
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: SearchRuns,
  output: RunPage,
  refuses: ['not_found'],
  example: EXAMPLE_APP,
})
export class SearchRunsTool implements Handler<SearchRuns, RunPage> {
  constructor(
    private readonly apps: Apps,
    private readonly runs: ScheduleRuns,
  ) {}

  async run(search: SearchRuns, call: Call): Promise<RunPage> {
    return this.runs.search(call.db, (await this.apps.find(call, search.app)).id, search);
  }
}
