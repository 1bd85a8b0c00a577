import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Apps } from '../app/apps.js';
import { EXAMPLE_SCHEDULE, LiveSchedule, OfSchedule } from './schedule.shapes.js';
import { Schedules } from './schedules.js';

@Tool({
  name: 'app_schedule_pause',
  summary: "Stop one of production's schedules from running. It stays paused through later deployments.",
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  idempotent: true,
  input: OfSchedule,
  output: LiveSchedule,
  refuses: ['not_found'],
  example: EXAMPLE_SCHEDULE,
})
export class PauseScheduleTool implements Handler<OfSchedule, LiveSchedule> {
  constructor(
    private readonly apps: Apps,
    private readonly schedules: Schedules,
  ) {}

  async run({ app, name }: OfSchedule, call: Call): Promise<LiveSchedule> {
    return this.schedules.setPaused(call, await this.apps.find(call, app), name, true);
  }
}
