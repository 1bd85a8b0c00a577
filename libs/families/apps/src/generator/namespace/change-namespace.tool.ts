import { Doc, IsName, IsOneOf, Tool } from '@remit/kernel';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { GeneratorTool } from '../generator-tool.js';
import { ChangeOnBranch, Generated, GENERATOR_REFUSALS } from '../generator.shapes.js';

class ChangeNamespace extends ChangeOnBranch {
  @Doc("The namespace's name.") @IsName() readonly name!: string;

  @Doc('Its args: sign_in takes all the methods, sign_up open or closed, and title and path the new one.')
  @IsOneOf(['sign_in', 'sign_up', 'title', 'path', 'remove'])
  readonly change!: string;
}

@Tool({
  name: 'app_namespace_change',
  summary: 'Change or remove a namespace.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  input: ChangeNamespace,
  output: Generated,
  refuses: [...GENERATOR_REFUSALS, 'in_use'],
  example: { ...EXAMPLE_BRANCH, name: 'api', change: 'title', args: ['Operations'] },
})
export class ChangeNamespaceTool extends GeneratorTool<ChangeNamespace> {
  protected commandOf({ name, change, args = [] }: ChangeNamespace): string[] {
    return ['namespace', 'change', name, change, ...args];
  }
}
