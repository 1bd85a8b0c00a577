import { Doc, IsListOf, IsName, Tool } from '@remit/kernel';
import { ArrayMaxSize, ArrayMinSize, IsOptional } from 'class-validator';
import { EXAMPLE_BRANCH, OfBranch } from '../../app/app.shapes.js';
import { GeneratorTool, optionsOf } from '../generator-tool.js';
import { Generated, GENERATOR_REFUSALS } from '../generator.shapes.js';

class CreateNamespace extends OfBranch {
  @Doc('Its name, and its path unless you give one.') @IsName() readonly name!: string;

  @Doc('Who gets in: members of the workspace, outsiders with a password, programs with a token, or with none anyone.')
  @IsListOf({ type: 'string', enum: ['workspace', 'password', 'token', 'none'] })
  @ArrayMinSize(1)
  @ArrayMaxSize(4)
  readonly sign_in!: readonly string[];

  @Doc('What heads its pages.') @IsOptional() @IsName() readonly title?: string;
  @Doc('Such as /staff.') @IsOptional() @IsName() readonly path?: string;
}

@Tool({
  name: 'app_namespace_create',
  summary:
    'Generate a namespace: a path of an app, such as /staff, under which one sign-in guards pages and operations.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  additive: true,
  input: CreateNamespace,
  output: Generated,
  refuses: GENERATOR_REFUSALS,
  example: { ...EXAMPLE_BRANCH, name: 'staff', sign_in: ['workspace'], title: 'Help desk' },
})
export class CreateNamespaceTool extends GeneratorTool<CreateNamespace> {
  protected commandOf({ name, sign_in, title, path }: CreateNamespace): string[] {
    return ['namespace', 'create', name, ...sign_in, ...optionsOf({ title, path })];
  }
}
