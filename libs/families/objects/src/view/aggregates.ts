import { Refusal } from '@remit/kernel';
import { checkedName } from '../dimension/define-dimension.js';
import type { DimensionType } from '../dimension/dimension-types.js';
import { Field } from '../dimension/dimension.js';
import type { Joins } from './joins.js';
import type { Aggregate } from './view.shapes.js';

const NUMBERS: readonly DimensionType[] = ['integer', 'decimal'];
const ORDERED: readonly DimensionType[] = [...NUMBERS, 'date', 'datetime', 'text', 'email', 'url'];

/** An aggregate as a field whose `column` is its expression. PostgreSQL's numeric keeps every digit of a sum. */
export function aggregateField(
  { function: of, dimension, name: given }: Aggregate,
  joins: Joins,
  place: string,
): Field {
  const field = dimension === undefined ? undefined : joins.field(dimension, place);
  const name = given === undefined ? [of, field?.name].filter(Boolean).join('_') : checkedName(given);
  if (of === 'count') return new Field(name, `count(${field?.column ?? '*'})`, 'integer', true);
  if (!field) throw new Refusal('invalid', `${place} needs a dimension for ${of}.`);
  if (of === 'count_distinct') return new Field(name, `count(DISTINCT ${field.column})`, 'integer', true);

  const takes = of === 'min' || of === 'max' ? ORDERED : NUMBERS;
  if (!takes.includes(field.type)) {
    throw new Refusal('invalid', `${place} names ${field.name}, a ${field.type}, but ${of} takes ${takes.join(', ')}.`);
  }
  if (of === 'avg') return new Field(name, `trim_scale(avg(${field.column}))`, 'decimal', false);
  return new Field(name, `${of}(${field.column})`, of === 'sum' ? 'decimal' : field.type, false);
}
