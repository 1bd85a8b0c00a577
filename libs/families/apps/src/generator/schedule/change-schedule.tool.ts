import { Doc, IsName, IsOneOf, Tool } from '@remit/kernel';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { GeneratorTool } from '../generator-tool.js';
import { ChangeOnBranch, Generated, GENERATOR_REFUSALS } from '../generator.shapes.js';

class ChangeSchedule extends ChangeOnBranch {
  @Doc("The schedule's name.") @IsName() readonly name!: string;

  @Doc('cron and time_zone take the new one in args.')
  @IsOneOf(['cron', 'time_zone', 'remove'])
  readonly change!: string;
}

@Tool({
  name: 'app_schedule_change',
  summary: 'Change or remove a schedule. Production follows once the branch is promoted.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  input: ChangeSchedule,
  output: Generated,
  refuses: GENERATOR_REFUSALS,
  example: { ...EXAMPLE_BRANCH, name: 'nightly', change: 'cron', args: ['30 2 * * *'] },
})
export class ChangeScheduleTool extends GeneratorTool<ChangeSchedule> {
  protected commandOf({ name, change, args = [] }: ChangeSchedule): string[] {
    return ['schedule', 'change', name, change, ...args];
  }
}
