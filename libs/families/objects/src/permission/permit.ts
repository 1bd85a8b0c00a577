import { filterSql, type Params } from '@remit/database';
import { isJsonArray, isJsonObject, parseFilter, quote, Refusal, type Filter, type JsonObject } from '@remit/kernel';
import type { Dimension, Field } from '../dimension/dimension.js';
import type { ObjectTable } from '../object/object-table.js';
import { CREATED_BY, ID } from '../object/source.js';

export const OPERATIONS = ['read', 'create', 'update', 'archive'] as const;
export type Operation = (typeof OPERATIONS)[number];

/** What one group may do with an object. It names dimensions by column, so that it survives a rename. */
export interface StoredPermit {
  readonly groupId: string;
  readonly operations: readonly Operation[];
  readonly rows?: JsonObject;
  readonly hidden: readonly string[];
  readonly readOnly: readonly string[];
}

/** The person for whom a row rule's variables stand. */
export interface Who {
  readonly id: string;
  readonly email: string;
}

/** Stands in for the caller when a rule is only being checked. */
export const ANYONE: Who = { id: '00000000-0000-7000-8000-000000000000', email: 'someone@example.com' };

function bind(value: unknown, who: Who): unknown {
  if (isJsonArray(value)) return value.map((item) => bind(item, who));
  if (isJsonObject(value)) return Object.fromEntries(Object.entries(value).map(([key, of]) => [key, bind(of, who)]));
  // Read as plain text, a mistyped variable would open every row to a rule with `ne`.
  if (typeof value !== 'string' || !/^\$[a-z]/i.test(value)) return value;
  if (value === '$caller.id') return who.id;
  if (value === '$caller.email') return who.email;
  throw new Refusal('invalid', `rows has the unknown variable ${quote(value)}. Use "$caller.email" or "$caller.id".`);
}

/** What a row rule can test, by name or by column. */
export const ruleFields = (table: ObjectTable, key: 'name' | 'column'): Map<string, Field> =>
  new Map([ID, CREATED_BY, ...table.dimensions].map((field) => [field[key], field]));

export function parseRule(rows: JsonObject, fields: ReadonlyMap<string, Field>, who: Who): Filter<Field> {
  return parseFilter(bind(rows, who), fields, 'rows');
}

/** One group's permissions on one object, for one person. */
export class Permit {
  /** That of those who design objects. */
  static readonly ALL = new Permit({ groupId: '', operations: OPERATIONS, hidden: [], readOnly: [] }, undefined);

  private constructor(
    readonly stored: StoredPermit,
    readonly rule: Filter<Field> | undefined,
  ) {}

  static of(stored: StoredPermit, table: ObjectTable, who: Who): Permit {
    try {
      return new Permit(stored, stored.rows && parseRule(stored.rows, ruleFields(table, 'column'), who));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The person's address is no value of the dimension that the rule tests, so the rule covers nothing.
      return new Permit(stored, { test: 'or', parts: [] });
    }
  }

  allows(operation: Operation): boolean {
    return this.stored.operations.includes(operation);
  }

  sees({ column }: Dimension): boolean {
    return !this.stored.hidden.includes(column);
  }

  sets(column: string): boolean {
    return !this.stored.hidden.includes(column) && !this.stored.readOnly.includes(column);
  }

  /** Its row rule as a SQL condition on the table's columns. */
  covers(params: Params): string {
    return this.rule ? filterSql(this.rule, params, true) : 'true';
  }
}
