import { Doc, IsListOf, IsName, Tool } from '@remit/kernel';
import { ArrayMaxSize, ArrayMinSize, IsOptional } from 'class-validator';
import { EXAMPLE_BRANCH, OfBranch } from '../../app/app.shapes.js';
import { GeneratorTool, optionsOf } from '../generator-tool.js';
import { ARGUMENT, Generated, GENERATOR_REFUSALS } from '../generator.shapes.js';

class CreateModel extends OfBranch {
  @Doc('In the singular, such as ticket.') @IsName() readonly name!: string;

  @Doc(
    'Each as name:type, then any of :required, :unique, :index, :default=value. Types: string, text, email, url, ' +
      'integer, number, decimal, boolean, date, datetime, json, file, choice(a,b), references or references(model), ' +
      'and owner, which keeps people from outside the workspace to their own records.',
  )
  @IsListOf(ARGUMENT)
  @ArrayMinSize(1)
  @ArrayMaxSize(100)
  readonly attributes!: readonly string[];

  @Doc('What guards its operations, if not api, which admits members.')
  @IsOptional()
  @IsName()
  readonly namespace?: string;
}

@Tool({
  name: 'app_model_create',
  summary:
    'Generate a model on a branch: its table, migration, validation, REST operations and tests. ' +
    'Like every generator, it commits only if the tests pass.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  additive: true,
  input: CreateModel,
  output: Generated,
  refuses: GENERATOR_REFUSALS,
  example: {
    ...EXAMPLE_BRANCH,
    name: 'ticket',
    attributes: ['title:string:required', 'status:choice(open,closed):default=open'],
  },
})
export class CreateModelTool extends GeneratorTool<CreateModel> {
  protected commandOf({ name, attributes, namespace }: CreateModel): string[] {
    return ['model', 'create', name, ...attributes, ...optionsOf({ namespace })];
  }
}
