import type { Subject } from '@remit/database';
import { clip, didYouMean, quote, Refusal, type JsonObject } from '@remit/kernel';
import { Dimension, Field } from '../dimension/dimension.js';
import type { ObjectDefinition } from './object.entity.js';

export const ID = new Field('id', 'id', 'reference', true);

const BUILT_IN = [
  ID,
  new Field('version', 'version', 'integer', true),
  new Field('created_at', 'created_at', 'datetime', true),
  new Field('updated_at', 'updated_at', 'datetime', true),
];

export const tableOf = (objectId: string): string => `records.o_${objectId.replaceAll('-', '')}`;

/** A record's values by column, which is also how history keeps them, so that it survives a rename. */
export type Cells = Record<string, unknown>;

export interface Row extends Cells {
  id: string;
  version: number;
}

/** An object, ready for queries. */
export class ObjectModel {
  readonly id: string;
  readonly name: string;
  readonly table: string;
  readonly subject: Subject;
  readonly dimensions: readonly Dimension[];
  /** What a filter or a sort can name. A dimension hides the built-in field of the same name. */
  readonly fields: ReadonlyMap<string, Field>;
  private readonly byName: ReadonlyMap<string, Dimension>;
  private readonly title: Dimension | undefined;

  constructor(readonly definition: ObjectDefinition) {
    ({ id: this.id, name: this.name } = definition);
    this.table = tableOf(this.id);
    this.subject = { kind: 'record', object: { id: this.id, name: this.name } };
    this.dimensions = definition.dimensions.map((stored) => new Dimension(stored));
    this.byName = new Map(this.dimensions.map((dimension) => [dimension.name, dimension]));
    this.fields = new Map([...BUILT_IN, ...this.dimensions].map((field) => [field.name, field]));
    const texts = this.dimensions.filter(({ type }) => type === 'text' || type === 'email');
    this.title = texts.find(({ stored }) => stored.unique) ?? texts[0];
  }

  find(name: string): Dimension | undefined {
    return this.byName.get(name) ?? this.byName.get(name.normalize());
  }

  /** The sentence for a name that is not one of the dimensions. */
  noSuch(name: string, place: string, known: Iterable<string> = this.byName.keys()): string {
    return `${place} names ${quote(name)}, which ${this.name} does not have.${didYouMean(name, known)}`;
  }

  dimension(name: string, place: string): Dimension {
    const dimension = this.find(name);
    if (!dimension) throw new Refusal('invalid', this.noSuch(name, place));
    return dimension;
  }

  /** The select list for rows with these fields. */
  select(fields: readonly Field[] = this.dimensions): string {
    return [...new Set(['id', 'version', ...fields.map(({ column }) => column)])].join(', ');
  }

  valuesOf(cells: Cells, dimensions: readonly Dimension[] = this.dimensions): JsonObject {
    const values: Cells = {};
    for (const { name, column } of dimensions) values[name] = cells[column] ?? null;
    return values;
  }

  /** What a person would call a record. */
  labelOf(id: string, cells: Cells): string {
    const title = this.title && cells[this.title.column];
    return typeof title === 'string' && title !== '' ? clip(title, 80) : id;
  }
}
