import { Tool } from '@remit/kernel';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { GeneratorTool } from '../generator-tool.js';
import { Generated, GENERATOR_REFUSALS } from '../generator.shapes.js';
import { OfPart } from './part.shapes.js';

@Tool({
  name: 'app_add',
  summary: 'Add a part to an app. The other generators add what they need by themselves.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  additive: true,
  idempotent: true,
  input: OfPart,
  output: Generated,
  refuses: GENERATOR_REFUSALS,
  example: { ...EXAMPLE_BRANCH, part: 'storage' },
})
export class AddPartTool extends GeneratorTool<OfPart> {
  protected commandOf({ part }: OfPart): string[] {
    return ['add', part];
  }
}
