import { checkStorable, isJsonArray, parseJson, Refusal, type Filter } from '@remit/kernel';
import type { Field } from '../dimension/dimension.js';
import { ID, type Row, type Source } from '../object/source.js';

interface SortKey {
  readonly field: Field;
  readonly descending: boolean;
}

type Condition = Filter<Field>;

function beyond({ field, descending }: SortKey, value: unknown): Condition {
  const empty: Condition = { test: 'is_null', field };
  if (value === null) return descending ? { test: 'or', parts: [] } : { test: 'not', part: empty };
  if (!descending) return { test: 'gt', field, value };
  return { test: 'or', parts: [{ test: 'lt', field, value }, ...(field.required ? [] : [empty])] };
}

/** A total order of records, and cursors into it. An empty value is the smallest, so one index serves both ways. */
export class RecordOrder {
  private readonly keys: readonly SortKey[];

  constructor(
    model: Source,
    private readonly sort: readonly string[] = model.defaultSort,
  ) {
    const keys = sort.map((entry): SortKey => {
      const name = entry.replace(/^-/, '');
      const field = model.fields.get(name.normalize());
      if (!field) throw new Refusal('invalid', model.noSuch(name, 'sort', model.fields.keys()));
      if (field.type === 'json') throw new Refusal('invalid', `sort names ${name}, which is JSON and has no order.`);
      return { field, descending: entry !== name };
    });
    this.keys = keys.some(({ field }) => field === ID)
      ? keys
      : [...keys, { field: ID, descending: keys.at(-1)?.descending ?? false }];
  }

  get fields(): Field[] {
    return this.keys.map(({ field }) => field);
  }

  get sql(): string {
    const term = ({ field, descending }: SortKey): string =>
      `${field.column} ${descending ? 'DESC' : 'ASC'} ${field === ID ? '' : descending ? 'NULLS LAST' : 'NULLS FIRST'}`;
    return this.keys.map(term).join(', ');
  }

  cursorAfter(row: Row): string {
    const place = [this.sort.join(), ...this.keys.map(({ field }) => row[field.column])];
    return Buffer.from(JSON.stringify(place)).toString('base64url');
  }

  /** The records that come after a cursor. */
  after(cursor: string): Condition {
    const values = this.valuesIn(cursor);
    const equal = ({ field }: SortKey, index: number): Condition =>
      values[index] === null ? { test: 'is_null', field } : { test: 'eq', field, value: values[index] };
    const later: Condition = {
      test: 'or',
      parts: this.keys.map((key, index) => ({
        test: 'and',
        parts: [...this.keys.slice(0, index).map(equal), beyond(key, values[index])],
      })),
    };
    // This bound says nothing new, but an index can start from it.
    const [first, value] = [this.keys[0], values[0]];
    if (!first || value === null || (first.descending && !first.field.required)) return later;
    return { test: 'and', parts: [{ test: first.descending ? 'lte' : 'gte', field: first.field, value }, later] };
  }

  private valuesIn(cursor: string): unknown[] {
    try {
      const place = parseJson(Buffer.from(cursor, 'base64url').toString(), 'cursor');
      checkStorable(place);
      const [sort, ...values] = isJsonArray(place) ? place : [];
      if (sort === this.sort.join()) {
        return this.keys.map(({ field }, index) =>
          values[index] === null ? null : field.read(values[index], 'cursor'),
        );
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    throw new Refusal(
      'invalid',
      'cursor must be the next_cursor of a search with the same sort. Start again without it.',
    );
  }
}
