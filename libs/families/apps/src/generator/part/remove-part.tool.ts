import { Tool } from '@remit/kernel';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { GeneratorTool } from '../generator-tool.js';
import { Generated, GENERATOR_REFUSALS } from '../generator.shapes.js';
import { OfPart } from './part.shapes.js';

@Tool({
  name: 'app_remove',
  summary: "Remove a part's code from an app, with any edits to it. No data is deleted.",
  effect: 'execute',
  level: 'ask',
  permission: 'apps:build',
  idempotent: true,
  input: OfPart,
  output: Generated,
  refuses: [...GENERATOR_REFUSALS, 'in_use'],
  example: { ...EXAMPLE_BRANCH, part: 'storage' },
})
export class RemovePartTool extends GeneratorTool<OfPart> {
  protected commandOf({ part }: OfPart): string[] {
    return ['remove', part];
  }
}
