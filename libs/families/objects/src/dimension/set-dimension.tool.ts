import { Doc, IsListOf, IsName, IsOneOf, Refusal, Tool } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { ArrayMaxSize, IsBoolean, IsOptional, IsString, MaxLength } from 'class-validator';
import { idsByName, storedAlike, type Draft } from '../object/object-design.js';
import type { ObjectTable } from '../object/object-table.js';
import { fieldsOf } from '../object/outline.js';
import type { Schema } from '../object/reach.js';
import { alterColumn } from './column-ddl.js';
import { defineDimension, formerNames } from './define-dimension.js';
import { DimensionDesignTool, DimensionRef, dimensionOf, replacing } from './dimension-design-tool.js';
import { DIMENSION_TYPES, type DimensionType } from './dimension-types.js';
import { Dimension } from './dimension.js';
import { DimensionFields } from './dimension.shapes.js';
import { checkRecords, narrows } from './obstacles.js';

class SetDimension extends DimensionRef {
  @Doc('A new name. Views, permissions and history follow.') @IsOptional() @IsName() readonly rename?: string;
  @Doc('A new type, if every value stays the same in it.')
  @IsOptional()
  @IsOneOf(DIMENSION_TYPES)
  readonly type?: DimensionType;
  @Doc('What it means. Empty clears it.') @IsOptional() @IsString() @MaxLength(1000) readonly description?: string;
  @Doc('Every record must have a value.') @IsOptional() @IsBoolean() readonly required?: boolean;
  @Doc('No two records may share a value.') @IsOptional() @IsBoolean() readonly unique?: boolean;
  @Doc('Makes filtering and sorting by it fast.') @IsOptional() @IsBoolean() readonly indexed?: boolean;

  @Doc('For a choice: all the values to choose from.')
  @IsOptional()
  @IsListOf({ type: 'string', minLength: 1, maxLength: 200 })
  @ArrayMaxSize(1000)
  readonly options?: readonly string[];
}

const UNCONVERTIBLE: readonly DimensionType[] = ['json', 'reference'];

type Changes = Omit<SetDimension, 'object' | 'name'>;

function redefine(table: ObjectTable, { stored: old }: Dimension, changes: Changes, { tables }: Schema): Dimension {
  const { rename = old.name, type = old.type, ...rest } = changes;
  if (type !== old.type && [type, old.type].some((either) => UNCONVERTIBLE.includes(either))) {
    throw new Refusal('invalid', `A ${old.type} cannot become a ${type}. Add a new dimension, and copy the values.`);
  }
  const named = tables.filter(({ id }) => id === old.targetId);
  const kept = { ...fieldsOf(old, named), options: type === 'choice' ? old.options : undefined };
  const siblings = table.definition.dimensions.filter(({ id }) => id !== old.id);
  const next = defineDimension({ ...kept, ...rest, name: rename, type }, siblings, idsByName(named));
  const formerly = next.name === old.name ? old.formerly : formerNames(old, next.name);
  return new Dimension({ ...next, id: old.id, description: next.description || undefined, formerly });
}

@Tool({
  name: 'object_dimension_set',
  summary:
    'Rename a dimension, or change its options, constraints, index or type. It loses no value: it is refused, naming the records, if any stand in the way.',
  effect: 'execute',
  level: 'allow',
  permission: 'objects:design',
  input: SetDimension,
  output: DimensionFields,
  refuses: ['not_found', 'taken', 'in_use', 'busy'],
  example: { object: 'invoice', name: 'status', options: ['open', 'paid', 'void'] },
})
export class SetDimensionTool extends DimensionDesignTool<SetDimension> {
  protected draft({ object, name, ...changes }: SetDimension, call: Call): Promise<Draft> {
    return this.design.draft(call, object, async (table, schema) => {
      const old = dimensionOf(table, name);
      const next = redefine(table, old, changes, schema);
      const narrower = narrows(old, next);
      if (narrower) await checkRecords(call.tx, table, old, next);
      const shape = table.definition.shape + (narrower ? 1 : 0);
      const [was, is] = [alterColumn(table.id, old.stored), alterColumn(table.id, next.stored)];
      return { set: { dimensions: replacing(table, next.stored), shape }, ddl: storedAlike(was, is) ? [] : [is] };
    });
  }
}
