import { Doc, IsName, Tool } from '@remit/kernel';
import { IsOptional, IsString, MaxLength } from 'class-validator';
import { EXAMPLE_BRANCH, OfBranch } from '../../app/app.shapes.js';
import { checkCron } from '../../schedule/cron.js';
import { GeneratorTool, optionsOf } from '../generator-tool.js';
import { Generated, GENERATOR_REFUSALS } from '../generator.shapes.js';

class CreateSchedule extends OfBranch {
  @Doc('Its name, such as nightly.') @IsName() readonly name!: string;
  @Doc('Minute, hour, day, month and weekday, such as "0 3 * * *".') @IsString() @MaxLength(200) readonly cron!: string;
  @Doc('Such as Europe/Berlin. UTC unless given.') @IsOptional() @IsName() readonly time_zone?: string;
}

@Tool({
  name: 'app_schedule_create',
  summary: 'Generate a schedule: a function that production runs at set times, once the branch is promoted.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  additive: true,
  input: CreateSchedule,
  output: Generated,
  refuses: GENERATOR_REFUSALS,
  example: { ...EXAMPLE_BRANCH, name: 'nightly', cron: '0 3 * * *', time_zone: 'Europe/Berlin' },
})
export class CreateScheduleTool extends GeneratorTool<CreateSchedule> {
  protected commandOf({ name, cron, time_zone }: CreateSchedule): string[] {
    checkCron(cron, time_zone);
    return ['schedule', 'create', name, cron, ...optionsOf({ 'time-zone': time_zone })];
  }
}
