import { renameFilter, type JsonObject } from '@remit/kernel';
import type { Field } from '../dimension/dimension.js';
import type { ObjectTable } from '../object/object-table.js';
import { nameOf } from '../object/outline.js';
import type { Schema } from '../object/reach.js';
import type { ViewDefinition } from './view.entity.js';
import type { Query } from './view.shapes.js';

/** What history keeps of a view. */
export type ViewState = Pick<ViewDefinition, 'name' | 'description' | 'objectId' | 'query'>;

type Step = (table: ObjectTable, part: string) => readonly [Field | undefined, string | undefined];

function translate(query: Query, objectId: string, { tables }: Schema, step: Step): Query {
  const pathOf = (given: string): string => {
    const [path = '', ...period] = given.split(':');
    let id: string | undefined = objectId;
    const parts = path.split('.').map((part) => {
      const table = tables.find((other) => other.id === id);
      const [field, translated] = table ? step(table, part) : [];
      id = field?.targetId;
      return translated ?? part;
    });
    return [parts.join('.'), ...period].join(':');
  };
  return {
    dimensions: query.dimensions?.map(pathOf),
    where: query.where && renameFilter(query.where, pathOf),
    group_by: query.group_by?.map(pathOf),
    aggregates: query.aggregates?.map((of) => ({ ...of, dimension: of.dimension && pathOf(of.dimension) })),
  };
}

/** A checked query as it is stored. */
export const byColumns = (query: Query, objectId: string, schema: Schema): Query =>
  translate(query, objectId, schema, (table, name) => {
    const field = table.fields.get(name.normalize());
    return [field, field?.column];
  });

/** A stored query with the names of today. A removed dimension gets one that no other can have. */
export const byNames = ({ query, objectId }: ViewState, schema: Schema): Query =>
  translate(query, objectId, schema, (table, column) => {
    const dimension = table.columns.find((other) => other.column === column);
    return [dimension, dimension?.stored.removed ? `${dimension.name} (removed)` : dimension?.name];
  });

/** A view as fields that a person can compare. */
export function viewOutline(state: ViewState, schema: Schema): JsonObject {
  const { name, description, objectId } = state;
  const parts = Object.entries(byNames(state, schema)).filter(([, part]) => part !== undefined);
  const query = parts.map(([key, part]) => [key, JSON.stringify(part)] as const);
  return { name, object: nameOf(objectId, schema.tables), description, ...Object.fromEntries(query) };
}
