import type { Column, Session } from '@remit/database';
import {
  didYouMean,
  isDate,
  isJsonArray,
  isJsonObject,
  OPERATORS,
  parseInstant,
  quote,
  Refusal,
  type FilterField,
  type JsonObject,
  type Schema,
} from '@remit/kernel';
import { Probe, testsIn, type Test } from './probe.js';

const COMBINATIONS = 100_000;
const NUMBER = /^[+-]?\d+(\.\d+)?$/;

const isText = (value: unknown, holds: (text: string) => unknown): boolean =>
  typeof value === 'string' && Boolean(holds(value));

/** From the narrowest: an argument is compared as the first type that all its operands have. */
const TYPES = {
  boolean: (value) => typeof value === 'boolean',
  numeric: (value) => typeof value === 'number' || isText(value, (text) => NUMBER.test(text)),
  timestamptz: (value) => isText(value, (text) => isDate(text) || parseInstant(text)),
  text: (value) => typeof value === 'string',
} satisfies Record<string, (value: unknown) => boolean>;

function schemaAt(schema: Schema, path: readonly string[], name: string): Schema {
  if (schema.items) return schemaAt(schema.items, path, name);
  const [head, ...rest] = path;
  if (head === undefined) return schema;
  const { properties = {}, additionalProperties } = schema;
  const inner = Object.hasOwn(properties, head) ? properties[head] : undefined;
  if (inner) return schemaAt(inner, rest, name);
  if (schema.type?.includes('object') && additionalProperties !== false) return {};
  const help = didYouMean(head, Object.keys(properties));
  throw new Refusal('invalid', `where names ${quote(name)}, which is no parameter of the tool.${help}`);
}

function fieldFor(column: string, declared: Schema, tests: readonly Test[]): FilterField & Column {
  const operands = tests
    .flatMap(([operator, operand]): unknown => (operator === 'is_null' ? [] : operand))
    .filter((operand) => operand !== null);
  const textual =
    operands.length === 0 ||
    tests.some(([operator]) => operator === 'contains' || operator === 'starts_with') ||
    (declared.type === 'string' && operands.every(TYPES.text) && tests.every(([test]) => !/^[gl]t/.test(test)));
  const [sqlType, fits] = Object.entries(TYPES).find(([, has]) => !textual && operands.every(has)) ?? [
    'text',
    TYPES.text,
  ];
  const read = (value: unknown, place: string): unknown => {
    if (fits(value)) return value;
    throw new Refusal('invalid', `${place} is ${quote(value)}. Compare a parameter with values of one type.`);
  };
  return { column, sqlType, operators: OPERATORS, read };
}

/** The arguments as flat rows by column: one row, or one for each element of the arrays on the way. */
function rowsOf(value: unknown, paths: ReadonlyMap<string, string>): JsonObject[] {
  if (isJsonArray(value)) return value.length > 0 ? value.flatMap((item) => rowsOf(item, paths)) : [{}];
  const own = paths.get('');
  let rows: JsonObject[] = [own === undefined ? {} : { [own]: value }];
  for (const [key, inner] of isJsonObject(value) ? Object.entries(value) : []) {
    const prefix = `${key.normalize()}.`;
    const below = [...paths].flatMap(([path, column]) =>
      path.startsWith(prefix) ? [[path.slice(prefix.length), column] as const] : [],
    );
    if (below.length === 0) continue;
    const parts = rowsOf(inner, new Map(below));
    if (rows.length * parts.length > COMBINATIONS) throw new RangeError('The arguments have too many combinations.');
    rows = rows.flatMap((row) => parts.map((part) => ({ ...row, ...part })));
  }
  return rows;
}

/** A filter on a tool's arguments. It names them by path, such as `values.amount`. */
export class ArgumentProbe {
  private readonly probe: Probe;
  private readonly paths: ReadonlyMap<string, string>;

  constructor(where: object, schema: Schema) {
    const fields = [...testsIn(where)].map(
      ([name, tests], index) => [name, fieldFor(`a${index}`, schemaAt(schema, name.split('.'), name), tests)] as const,
    );
    this.probe = new Probe(where, new Map(fields));
    this.paths = new Map(fields.map(([name, { column }]) => [`${name}.`, column]));
  }

  /** Whether some and whether all of the arrays' elements match. Throws if an argument is of another type. */
  async test(db: Session, input: JsonObject): Promise<{ some: boolean; all: boolean }> {
    const rows = rowsOf(input, this.paths);
    const count = await this.probe.count(db, rows);
    return { some: count > 0, all: count === rows.length };
  }
}
