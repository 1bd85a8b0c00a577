import { Doc, IsListOf, IsName, LIMITS, Tool } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { ArrayMaxSize, IsOptional, IsString, MaxLength } from 'class-validator';
import { DimensionFields } from '../dimension/dimension.shapes.js';
import { ObjectDesignTool } from './design-tool.js';
import type { Draft } from './object-design.js';
import { ObjectDetails } from './object.shapes.js';

class CreateObject {
  @Doc('Its name, in the singular, such as invoice.') @IsName() readonly name!: string;
  @Doc('What people call it, if not by its name.') @IsOptional() @IsName() readonly label?: string;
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
export class CreateObjectTool extends ObjectDesignTool<CreateObject> {
  protected draft(input: CreateObject, call: Call): Promise<Draft> {
    return this.design.draftObject(call, input);
  }
}
