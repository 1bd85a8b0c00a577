import { isJsonArray, isJsonObject, type JsonObject } from './json.js';
import { LIMITS } from './limits.js';
import { Refusal } from './refusal.js';
import { didYouMean, quote } from './wording.js';

export const OPERATORS = ['eq', 'ne', 'gt', 'gte', 'lt', 'lte', 'in', 'contains', 'starts_with', 'is_null'] as const;
export type Operator = (typeof OPERATORS)[number];

export const CONNECTIVES = ['and', 'or', 'not'] as const;

export const FILTER_DOC =
  'A filter, such as {"status": {"eq": "open"}, "or": [{"amount": {"gt": 5}}, {"note": {"contains": "x"}}]}. ' +
  `Operators: ${OPERATORS.join(' ')}; combine with ${CONNECTIVES.join(', ')}.`;

/** Something that a filter can test. */
export interface FilterField {
  readonly operators: readonly Operator[];
  /** The value in the field's own form. Throws `invalid`, naming the place, if it has none. */
  read(value: unknown, place: string): unknown;
}

/** A checked filter. Its logic has two values: an empty field equals nothing, and so is `ne` to everything. */
export type Filter<Field> =
  | { readonly test: 'and' | 'or'; readonly parts: readonly Filter<Field>[] }
  | { readonly test: 'not'; readonly part: Filter<Field> }
  | { readonly test: 'is_null'; readonly field: Field }
  | { readonly test: 'in'; readonly field: Field; readonly values: readonly unknown[] }
  | { readonly test: 'contains' | 'starts_with'; readonly field: Field; readonly text: string }
  | { readonly test: 'eq' | 'gt' | 'gte' | 'lt' | 'lte'; readonly field: Field; readonly value: unknown };

const invalid = (message: string): Refusal => new Refusal('invalid', message);

class FilterParser<Field extends FilterField> {
  private conditions = 0;

  constructor(private readonly fields: ReadonlyMap<string, Field>) {}

  filter(given: unknown, place: string): Filter<Field> {
    if (!isJsonObject(given)) throw invalid(`${place} must be a filter, such as {"status": {"eq": "open"}}.`);
    this.count();
    return { test: 'and', parts: Object.entries(given).flatMap(([key, value]) => this.entry(key, value, place)) };
  }

  private entry(key: string, value: unknown, parent: string): Filter<Field>[] {
    const place = `${parent}.${key}`;
    if (key === 'not') return [{ test: 'not', part: this.filter(value, place) }];
    if (key === 'and' || key === 'or') {
      if (!isJsonArray(value)) throw invalid(`${place} must be an array of filters.`);
      return [{ test: key, parts: value.map((part, index) => this.filter(part, `${place}[${index}]`)) }];
    }
    const field = this.fields.get(key.normalize());
    if (!field) {
      const known = [...this.fields.keys(), ...CONNECTIVES];
      throw invalid(`${parent} names ${quote(key)}, which does not exist.${didYouMean(key, known)}`);
    }
    if (!isJsonObject(value) || Object.keys(value).length === 0) {
      throw invalid(`${place} needs an operator, such as {"eq": ${isJsonObject(value) ? '…' : quote(value)}}.`);
    }
    return Object.entries(value).map(([operator, operand]) => this.condition(field, operator, operand, place));
  }

  private condition(field: Field, name: string, operand: unknown, parent: string): Filter<Field> {
    this.count();
    const test = OPERATORS.find((operator) => operator === name);
    if (!test) throw invalid(`${parent} has the unknown operator ${quote(name)}.${didYouMean(name, OPERATORS)}`);
    if (!field.operators.includes(test)) {
      throw invalid(`${parent} cannot be tested with ${test}. Use one of ${field.operators.join(', ')}.`);
    }
    const place = `${parent}.${test}`;
    const empty: Filter<Field> = { test: 'is_null', field };
    const equalTo = (value: unknown): Filter<Field> =>
      value === null ? empty : { test: 'eq', field, value: field.read(value, place) };

    switch (test) {
      case 'is_null':
        if (typeof operand !== 'boolean') throw invalid(`${place} must be true or false.`);
        return operand ? empty : { test: 'not', part: empty };
      case 'eq':
        return equalTo(operand);
      case 'ne':
        return { test: 'not', part: equalTo(operand) };
      case 'in': {
        if (!isJsonArray(operand)) throw invalid(`${place} must be an array of values.`);
        if (operand.length > LIMITS.filterListValues) {
          throw new Refusal('too_large', `${place} takes at most ${LIMITS.filterListValues} values. Split the search.`);
        }
        const values = operand.filter((value) => value !== null).map((value) => field.read(value, place));
        const listed: Filter<Field> = { test, field, values };
        return values.length === operand.length ? listed : { test: 'or', parts: [listed, empty] };
      }
      case 'contains':
      case 'starts_with':
        if (typeof operand !== 'string') throw invalid(`${place} must be text.`);
        return { test, field, text: operand };
      default:
        if (operand === null) throw invalid(`${place} cannot compare with null. Use is_null.`);
        return { test, field, value: field.read(operand, place) };
    }
  }

  private count(): void {
    if (++this.conditions <= 2 * LIMITS.filterConditions) return;
    throw new Refusal('too_large', `A filter takes at most ${LIMITS.filterConditions} conditions. Use "in" for lists.`);
  }
}

/** The same filter with other names for its fields, such as ones that survive a rename. Check it first. */
export function renameFilter(where: JsonObject, rename: (name: string) => string): JsonObject {
  const inner = (part: unknown): unknown =>
    isJsonArray(part) ? part.map(inner) : isJsonObject(part) ? renameFilter(part, rename) : part;
  const isConnective = (key: string): boolean => CONNECTIVES.some((connective) => connective === key);
  return Object.fromEntries(
    Object.entries(where).map(([key, value]) => (isConnective(key) ? [key, inner(value)] : [rename(key), value])),
  );
}

/** The names of the fields that a filter tests. */
export function namesIn(where: JsonObject): string[] {
  const names = new Set<string>();
  renameFilter(where, (name) => {
    names.add(name);
    return name;
  });
  return [...names];
}

/** Checks a filter against the fields that the caller may test. */
export function parseFilter<Field extends FilterField>(
  where: unknown,
  fields: ReadonlyMap<string, Field>,
  place = 'where',
): Filter<Field> {
  return new FilterParser(fields).filter(where, place);
}
