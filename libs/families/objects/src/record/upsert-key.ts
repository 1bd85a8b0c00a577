import { quote, Refusal, type JsonObject } from '@remit/kernel';
import type { Field } from '../dimension/dimension.js';
import type { ObjectModel } from '../object/object-model.js';
import { ID, type Cells } from '../object/source.js';
import type { Locked } from './record-edits.js';
import { refuseAll, type PlaceOf } from './record-input.js';

function keyField(model: ObjectModel, name: string): Field {
  if (name === 'id') return ID;
  const dimension = model.dimension(name, 'key');
  if (dimension.stored.unique) return dimension;
  const choices = ['id', ...model.dimensions.filter(({ stored }) => stored.unique).map((unique) => unique.name)];
  throw new Refusal('invalid', `key names ${quote(name)}, which is not unique. Use one of ${choices.join(', ')}.`);
}

const omit = (values: JsonObject, key: string): Cells =>
  Object.fromEntries(Object.entries(values).filter(([name]) => name !== key));

/** Pairs the rows of an upsert with the records that have their keys. */
export class UpsertKey {
  readonly field: Field;
  /** The rows' values by dimension. */
  readonly rows: readonly JsonObject[];
  /** Each row's key, or null for a new row that is keyed by id. */
  readonly values: readonly unknown[];

  constructor(
    private readonly model: ObjectModel,
    name: string,
    given: readonly JsonObject[],
    private readonly placeOf: PlaceOf,
  ) {
    const field = (this.field = keyField(model, name));
    this.rows = field === ID ? given.map((values) => omit(values, 'id')) : given;
    const problems: string[] = [];
    const firstRows = new Map<string, number>();
    this.values = given.map((values, row) => {
      const written = Object.keys(values).find((other) => other === name || model.find(other) === field);
      const raw = written === undefined ? null : values[written];
      const value = raw === null ? null : field.parse(raw);
      const place = `${placeOf(row)}.${field.name}`;
      if (value === undefined) problems.push(field.complaint(raw, place));
      else if (value !== null) {
        const first = firstRows.get(this.identity(value));
        if (first === undefined) firstRows.set(this.identity(value), row);
        else problems.push(`${place} repeats the key ${quote(value)} of ${placeOf(first)}.`);
      } else if (field !== ID) problems.push(`${place} is the key, so it needs a value.`);
      return value;
    });
    refuseAll('invalid', problems);
  }

  /** For each row, the live record that has its key. A key that is hidden in a record does not find it. */
  match(records: ReadonlyMap<string, Locked>): (Locked | undefined)[] {
    const { field, model, placeOf } = this;
    const findable = [...records.values()].filter(
      ({ row, seen }) => !row.archived && (field === ID || field.column in seen),
    );
    const byKey = new Map(findable.map((record) => [this.identity(record.row[field.column]), record]));
    const matches = this.values.map((value) => (value === null ? undefined : byKey.get(this.identity(value))));
    const missing = this.values.flatMap((id, row) =>
      field === ID && id !== null && !matches[row] ? `${placeOf(row)}.id names no live ${model.name} record.` : [],
    );
    refuseAll('not_found', missing);
    return matches;
  }

  /** A key that is only spelt differently is no change. */
  without(changes: Cells): Cells {
    return this.field.column in changes ? omit(changes, this.field.column) : changes;
  }

  /** Equal for the values that the unique index takes as equal, such as 1.5 and 1.50. */
  private identity(value: unknown): string {
    const text = String(value);
    return this.field.type === 'decimal' && text.includes('.') ? text.replace(/\.?0*$/, '') : text;
  }
}
