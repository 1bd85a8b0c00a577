import { Doc, IsName, IsOneOf, Tool } from '@remit/kernel';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { GeneratorTool } from '../generator-tool.js';
import { ChangeOnBranch, Generated, GENERATOR_REFUSALS } from '../generator.shapes.js';

class ChangePage extends ChangeOnBranch {
  @Doc("The page's name.") @IsName() readonly name!: string;

  @Doc(
    'Its args: title, path and namespace take the new one, columns the attributes of its list, fields those of its ' +
      'form, and actions any of list, get, create, update and delete.',
  )
  @IsOneOf(['title', 'path', 'namespace', 'columns', 'fields', 'actions', 'remove'])
  readonly change!: string;
}

@Tool({
  name: 'app_page_change',
  summary: 'Change or remove a page.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  input: ChangePage,
  output: Generated,
  refuses: GENERATOR_REFUSALS,
  example: { ...EXAMPLE_BRANCH, name: 'about', change: 'title', args: ['About us'] },
})
export class ChangePageTool extends GeneratorTool<ChangePage> {
  protected commandOf({ name, change, args = [] }: ChangePage): string[] {
    return ['page', 'change', name, change, ...args];
  }
}
