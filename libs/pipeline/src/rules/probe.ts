import { filterSql, Params, type Column, type Session } from '@remit/database';
import { CONNECTIVES, isJsonArray, isJsonObject, parseFilter, type FilterField, type JsonObject } from '@remit/kernel';

/** A filter with the fields that it names, to be tried on rows that are in no table. */
export class Probe {
  private readonly params = new Params();
  private readonly condition: string;

  /** Throws `invalid` if the filter does not fit the fields. */
  constructor(
    where: object,
    readonly fields: ReadonlyMap<string, FilterField & Column>,
  ) {
    this.condition = filterSql(parseFilter(where, fields), this.params);
  }

  /** How many rows match. PostgreSQL decides, so a filter means here exactly what it means in a search. */
  async count(db: Session, rows: readonly JsonObject[]): Promise<number> {
    const columns = [...this.fields.values()].map(
      ({ column, sqlType }) => `${column} ${sqlType}${sqlType === 'text' ? ' COLLATE "und-x-icu"' : ''}`,
    );
    const { values } = this.params;
    const { count } = await db.one<{ count: number }>(
      `SELECT count(*) FROM json_to_recordset($${values.length + 1}) AS given (${columns.join(', ') || 'unused json'})
       WHERE ${this.condition}`,
      [...values, JSON.stringify(rows)],
    );
    return count;
  }
}

export type Test = readonly [operator: string, operand: unknown];

/** Each name that a filter tests, with its operators and operands. The filter need not be valid. */
export function testsIn(where: unknown, found = new Map<string, Test[]>()): Map<string, Test[]> {
  for (const [key, value] of isJsonObject(where) ? Object.entries(where) : []) {
    if (CONNECTIVES.some((word) => word === key)) {
      for (const part of isJsonArray(value) ? value : [value]) testsIn(part, found);
    } else {
      const name = key.normalize();
      found.set(name, [...(found.get(name) ?? []), ...(isJsonObject(value) ? Object.entries(value) : [])]);
    }
  }
  return found;
}
