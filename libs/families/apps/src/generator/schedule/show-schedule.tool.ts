import { Doc, IsListOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { Snapshots } from '../../code/snapshots.js';
import { DeclaredSchedule, readManifest } from '../../manifest/manifest.js';
import { nextTimes } from '../../schedule/cron.js';
import { named } from '../declarations.js';
import { NamedOnBranch, READ_REFUSALS } from '../generator.shapes.js';

class ShownSchedule extends DeclaredSchedule {
  @Doc('When it would next run, five times.')
  @IsListOf({ type: 'string', format: 'date-time' })
  readonly next_times!: string[];
}

@Tool({
  name: 'app_schedule_show',
  summary: 'Show one schedule as a branch declares it, with its next times.',
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: NamedOnBranch,
  output: ShownSchedule,
  refuses: READ_REFUSALS,
  example: { ...EXAMPLE_BRANCH, name: 'nightly' },
})
export class ShowScheduleTool implements Handler<NamedOnBranch, ShownSchedule> {
  constructor(private readonly snapshots: Snapshots) {}

  async run(input: NamedOnBranch, call: Call): Promise<ShownSchedule> {
    const { repository, head } = await this.snapshots.of(input, call);
    const { schedules } = await readManifest(repository, head);
    const schedule = named('schedule', input.name, schedules, ({ name }) => [name]);
    return {
      ...schedule,
      next_times: nextTimes(schedule.cron, schedule.time_zone, 5).map((time) => time.toISOString()),
    };
  }
}
