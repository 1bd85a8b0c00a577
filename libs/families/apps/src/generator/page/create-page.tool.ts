import { Doc, IsName, Tool } from '@remit/kernel';
import { IsOptional } from 'class-validator';
import { EXAMPLE_BRANCH, OfBranch } from '../../app/app.shapes.js';
import { GeneratorTool, optionsOf } from '../generator-tool.js';
import { Generated, GENERATOR_REFUSALS } from '../generator.shapes.js';

class CreatePage extends OfBranch {
  @Doc('Its name, such as tickets.') @IsName() readonly name!: string;
  @Doc('The namespace that guards it.') @IsName() readonly namespace!: string;
  @Doc("Under the namespace's path. Its name unless given.") @IsOptional() @IsName() readonly path?: string;
  @Doc('The model whose records it shows.') @IsOptional() @IsName() readonly model?: string;
  @Doc('Its heading.') @IsOptional() @IsName() readonly title?: string;
}

@Tool({
  name: 'app_page_create',
  summary: 'Generate a page in a namespace. With a model it is a searchable list, a page for each record, and forms.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  additive: true,
  input: CreatePage,
  output: Generated,
  refuses: GENERATOR_REFUSALS,
  example: { ...EXAMPLE_BRANCH, name: 'tickets', namespace: 'api', path: '/all-tickets', model: 'ticket' },
})
export class CreatePageTool extends GeneratorTool<CreatePage> {
  protected commandOf({ name, namespace, path, model, title }: CreatePage): string[] {
    return ['page', 'create', name, ...optionsOf({ namespace, path, model, title })];
  }
}
