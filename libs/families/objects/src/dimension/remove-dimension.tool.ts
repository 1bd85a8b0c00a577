import { Tool } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { ObjectDesignTool } from '../object/design-tool.js';
import type { Draft } from '../object/object-design.js';
import { ObjectDetails } from '../object/object.shapes.js';
import { alterColumn } from './column-ddl.js';
import { DimensionRef, dimensionOf, replacing } from './dimension-design-tool.js';

@Tool({
  name: 'object_dimension_remove',
  summary:
    'Retire a dimension and free its name. Its values stay in history. It is refused while a view or a row rule uses it.',
  effect: 'execute',
  level: 'ask',
  permission: 'objects:design',
  input: DimensionRef,
  output: ObjectDetails,
  refuses: ['not_found', 'in_use', 'busy'],
  example: { object: 'invoice', name: 'amount' },
})
export class RemoveDimensionTool extends ObjectDesignTool<DimensionRef> {
  protected draft({ object, name }: DimensionRef, call: Call): Promise<Draft> {
    return this.design.draft(call, object, (table) => {
      const { stored } = dimensionOf(table, name);
      const removed = { ...stored, removed: true, required: false, unique: false, indexed: false };
      return { set: { dimensions: replacing(table, removed) }, ddl: [alterColumn(table.id, removed)] };
    });
  }
}
