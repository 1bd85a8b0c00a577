import type { Params } from '@remit/database';
import { didYouMean, quote, Refusal, type JsonObject } from '@remit/kernel';
import { Field } from '../dimension/dimension.js';

export const ID = new Field('id', 'id', 'reference', true);
export const VERSION = new Field('version', 'version', 'integer', true);
export const CREATED_BY = new Field('created_by', 'created_by', 'reference', false);

export const BUILT_IN = [
  ID,
  VERSION,
  new Field('created_at', 'created_at', 'datetime', true),
  new Field('updated_at', 'updated_at', 'datetime', true),
  CREATED_BY,
];

/** A record's values by column, which is also how history keeps them, so that it survives a rename. */
export type Cells = Record<string, unknown>;

export interface Row extends Cells {
  id: string;
  version: number;
}

export type Standing = 'live' | 'archived' | 'any';

export const byName = <Named extends Field>(fields: readonly Named[]): Map<string, Named> =>
  new Map(fields.map((field) => [field.name, field]));

/** An object or a view as one caller may read it. What is closed to them is not in it, so no query can reach it. */
export abstract class Source<Column extends Field = Field> {
  /** What a filter or a sort can name. A dimension hides the built-in field of the same name. */
  readonly fields: ReadonlyMap<string, Field>;
  /** The order of its rows when the caller names none, before that of their ids. */
  readonly defaultSort: readonly string[] = [];
  private readonly named: ReadonlyMap<string, Column>;

  /** A digest of the limits on the caller, or nothing if they read all of it. */
  abstract readonly limits: string | undefined;

  constructor(
    readonly name: string,
    readonly dimensions: readonly Column[],
    builtIn: readonly Field[] = BUILT_IN,
  ) {
    this.named = byName(dimensions);
    this.fields = byName([...builtIn, ...dimensions]);
  }

  /** The rows as a subquery, to be given an alias. PostgreSQL merges it into its query, so indexes still serve. */
  abstract rows(params: Params, standing?: Standing): string;

  find(name: string): Column | undefined {
    return this.named.get(name) ?? this.named.get(name.normalize());
  }

  /** The sentence for a name that is not one of the dimensions. */
  noSuch(name: string, place: string, known: Iterable<string> = this.named.keys()): string {
    return `${place} names ${quote(name)}, which ${this.name} does not have.${didYouMean(name, known)}`;
  }

  dimension(name: string, place: string): Column {
    const dimension = this.find(name);
    if (!dimension) throw new Refusal('invalid', this.noSuch(name, place));
    return dimension;
  }

  /** The select list for rows with these fields. */
  select(fields: readonly Field[] = this.dimensions): string {
    return [...new Set(['id', 'version', ...fields.map(({ column }) => column)])].join(', ');
  }

  valuesOf(cells: Cells, dimensions: readonly Field[] = this.dimensions): JsonObject {
    const values: Cells = {};
    for (const { name, column } of dimensions) values[name] = cells[column] ?? null;
    return values;
  }
}
