import { Inject } from '@nestjs/common';
import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { OfSite } from '../app/app.shapes.js';
import { interrupted } from '../data/site-tool.js';
import { readManifest } from '../manifest/manifest.js';
import { requireRelease } from '../release/releases.js';
import { OutsideTool, planned, type Prepared } from '../runner/outside-tool.js';
import { ScheduleRuns, type NewRun } from './schedule-runs.js';
import { EXAMPLE_SCHEDULE, RunDetails } from './schedule.shapes.js';
import { scheduleIn } from './schedules.js';

class TriggerSchedule extends OfSite {
  @Doc("The schedule's name.") @IsName() readonly name!: string;
}

type Triggered = Omit<NewRun, 'id' | 'dueAt'>;

@Tool({
  name: 'app_schedule_trigger',
  summary: "Run a schedule once now, in production or a branch's preview, paused or not. Returns the run with its log.",
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  input: TriggerSchedule,
  output: RunDetails,
  refuses: ['not_found', 'no_branch', 'outcome_unknown'],
  example: EXAMPLE_SCHEDULE,
})
export class TriggerScheduleTool extends OutsideTool<TriggerSchedule, RunDetails, Triggered> {
  @Inject(ScheduleRuns) private readonly runs!: ScheduleRuns;

  protected async prepare({ name, ...input }: TriggerSchedule, call: Call): Promise<Prepared<Triggered>> {
    const app = await this.apps.find(call, input.app);
    const branch = input.branch === undefined ? undefined : await this.branches.find(call, app, input.branch);
    const { id, label } = branch ?? app;
    const { commit } = await requireRelease(call.db, id);
    const { schedules } = await readManifest((await this.runner.machine()).repository(app.id), commit);
    const place = branch ? `the preview ${branch.name} of ${app.name}` : `the production of ${app.name}`;
    scheduleIn(schedules, name, place);
    return {
      payload: { appId: app.id, label, name, branch: branch?.name ?? null, commit },
      changes: () => [planned(call, 'create', 'schedule run', `in ${place}`, { name, commit })],
    };
  }

  async perform(triggered: Triggered, performance: Performance): Promise<RunDetails> {
    const run = { ...triggered, id: performance.execId, dueAt: null };
    const earlier = performance.repeated && (await this.runs.find(this.reader(performance), run.appId, run.id));
    if (earlier) throw interrupted();
    await this.write(performance, ({ tx }) => Promise.resolve(this.runs.begin(tx, run)));
    return this.runs.perform(performance.seat.workspace.id, run);
  }
}
