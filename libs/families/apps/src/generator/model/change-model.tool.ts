import { Doc, IsName, IsOneOf, Tool } from '@remit/kernel';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { GeneratorTool } from '../generator-tool.js';
import { ChangeOnBranch, Generated, GENERATOR_REFUSALS } from '../generator.shapes.js';

class ChangeModel extends ChangeOnBranch {
  @Doc("The model's name.") @IsName() readonly name!: string;

  @Doc(
    'Its args: add takes attributes as app_model_create does, rename the old and the new name, remove one name, ' +
      'index the names, and options a choice and all its options.',
  )
  @IsOneOf(['add', 'rename', 'remove', 'index', 'options'])
  readonly change!: string;
}

@Tool({
  name: 'app_model_change',
  summary: 'Change a model, with a migration. Its data and hand edits stay, and a rename follows through typed code.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  input: ChangeModel,
  output: Generated,
  refuses: [...GENERATOR_REFUSALS, 'in_use'],
  example: { ...EXAMPLE_BRANCH, name: 'ticket', change: 'add', args: ['due:date'] },
})
export class ChangeModelTool extends GeneratorTool<ChangeModel> {
  protected commandOf({ name, change, args = [] }: ChangeModel): string[] {
    return ['model', 'change', name, change, ...args];
  }
}
