import type { Written } from '@remit/database';
import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ObjectDesign } from '../object/object-design.js';
import { DimensionFields } from './dimension.shapes.js';

class AddDimension extends DimensionFields {
  @Doc('The object that gains the column.') @IsName() readonly object!: string;
}

@Tool({
  name: 'object_dimension_add',
  summary: 'Add a typed column to an object. Existing records read it as null.',
  effect: 'execute',
  level: 'allow',
  permission: 'objects:design',
  additive: true,
  input: AddDimension,
  output: DimensionFields,
  refuses: ['not_found', 'taken', 'busy'],
  example: { object: 'invoice', name: 'due', type: 'date' },
})
export class AddDimensionTool implements Handler<AddDimension, DimensionFields> {
  constructor(private readonly design: ObjectDesign) {}

  async plan({ object, ...fields }: AddDimension, call: Call): Promise<Written[]> {
    return [(await this.design.draftDimension(call, object, fields)).written];
  }

  async run({ object, ...fields }: AddDimension, call: Call): Promise<DimensionFields> {
    const draft = await this.design.draftDimension(call, object, fields);
    await this.design.build(call, draft);
    return draft.dimension;
  }
}
