import { Doc, exampleId, IsId, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_APP, OfApp } from '../app/app.shapes.js';
import { Apps } from '../app/apps.js';
import { ScheduleRuns } from './schedule-runs.js';
import { RunDetails } from './schedule.shapes.js';

class OfRun extends OfApp {
  @Doc("The run's id.") @IsId() readonly id!: string;
}

@Tool({
  name: 'app_schedule_run_show',
  summary: 'Show one run of a schedule, with its outcome and log.',
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: OfRun,
  output: RunDetails,
  refuses: ['not_found'],
  example: { ...EXAMPLE_APP, id: exampleId('schedule_run') },
})
export class ShowRunTool implements Handler<OfRun, RunDetails> {
  constructor(
    private readonly apps: Apps,
    private readonly runs: ScheduleRuns,
  ) {}

  async run(input: OfRun, call: Call): Promise<RunDetails> {
    const app = await this.apps.find(call, input.app);
    const run = await this.runs.find(call.db, app.id, input.id);
    if (!run) throw new Refusal('not_found', `${app.name} has no such run. See app_schedule_run_search.`);
    return run;
  }
}
