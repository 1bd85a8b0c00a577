import { Doc, IsName, quote, Refusal, Tool } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { idsByName, liveTables, type Draft } from '../object/object-design.js';
import { addColumn, lockedRows } from './column-ddl.js';
import { defineDimension } from './define-dimension.js';
import { DimensionDesignTool } from './dimension-design-tool.js';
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
export class AddDimensionTool extends DimensionDesignTool<AddDimension> {
  protected draft({ object, ...fields }: AddDimension, call: Call): Promise<Draft> {
    return this.design.draft(call, object, async ({ id, name, sql, definition }, schema) => {
      const added = defineDimension(fields, definition.dimensions, idsByName(liveTables(schema)));
      if (added.required && (await lockedRows(call.tx, sql).first(`SELECT FROM ${sql} WHERE NOT archived LIMIT 1`))) {
        throw new Refusal(
          'invalid',
          `${name} has records, which would lack a required ${quote(added.name)}. Add it as optional.`,
        );
      }
      const shape = definition.shape + (added.required ? 1 : 0);
      return { set: { dimensions: [...definition.dimensions, added], shape }, ddl: [addColumn(id, added)] };
    });
  }
}
