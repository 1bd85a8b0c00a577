import type { Written } from '@remit/database';
import { Doc, IsListOf, IsName, LIMITS, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ArrayMaxSize, IsOptional, IsString, MaxLength } from 'class-validator';
import { DimensionFields } from '../dimension/dimension.shapes.js';
import { ObjectDesign } from './object-design.js';
import { detailsOf, ObjectDetails } from './object.shapes.js';

class CreateObject {
  @Doc('Its name, in the singular, such as invoice.') @IsName() readonly name!: string;
  @Doc('What its records stand for.') @IsOptional() @IsString() @MaxLength(1000) readonly description?: string;

  @Doc('Its columns. Every record also has an id and a version.')
  @IsListOf(DimensionFields)
  @ArrayMaxSize(LIMITS.dimensionsPerObject)
  readonly dimensions!: readonly DimensionFields[];
}

@Tool({
  name: 'object_create',
  summary: 'Create an object: a table of records with typed columns, called dimensions.',
  effect: 'execute',
  level: 'allow',
  permission: 'objects:design',
  additive: true,
  input: CreateObject,
  output: ObjectDetails,
  refuses: ['taken', 'not_found'],
  example: {
    name: 'supplier',
    dimensions: [
      { name: 'name', type: 'text', required: true, unique: true },
      { name: 'rating', type: 'choice', options: ['good', 'poor'] },
    ],
  },
})
export class CreateObjectTool implements Handler<CreateObject, ObjectDetails> {
  constructor(private readonly design: ObjectDesign) {}

  async plan(input: CreateObject, call: Call): Promise<Written[]> {
    return [(await this.design.draftObject(call, input)).written];
  }

  async run(input: CreateObject, call: Call): Promise<ObjectDetails> {
    const draft = await this.design.draftObject(call, input);
    await this.design.build(call, draft);
    call.concerns({ object: draft.definition.name });
    return detailsOf(draft.definition, draft.all);
  }
}
