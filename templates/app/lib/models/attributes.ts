import { integer, real, text } from 'drizzle-orm/sqlite-core';
import * as z from 'zod';

export interface Attribute {
  readonly type: AttributeType;
  readonly required?: boolean;
  readonly default?: string | number | boolean;
  /** It says what a migration has done, and does nothing itself. */
  readonly unique?: boolean;
  /** For a choice. */
  readonly options?: readonly [string, ...string[]];
  /** For references: the model's name. */
  readonly to?: string;
  /** What pages call it, and what they and agents are told about it. */
  readonly label?: string;
  readonly description?: string;
  /** Further rules, such as `[z.minLength(3)]`, and a value that passes them, which the tests use. */
  readonly checks?: readonly z.core.$ZodCheck<never>[];
  readonly example?: unknown;
}

export type Attributes = Readonly<Record<string, Attribute>>;

const line = () => z.string().trim().max(500);
const inUtc = (time: string): string => (Number.isNaN(Date.parse(time)) ? time : new Date(time).toISOString());

const plain = () => text();

/** How each type is stored, and what it accepts. */
export const TYPES = {
  string: { column: plain, schema: line },
  text: { column: plain, schema: () => z.string().max(100_000) },
  email: { column: plain, schema: () => z.email().max(254).toLowerCase() },
  url: { column: plain, schema: () => z.url({ protocol: /^https?$/ }).max(2000) },
  integer: { column: () => integer(), schema: () => z.int() },
  number: { column: () => real(), schema: () => z.number() },
  // Text, so that money is never rounded.
  decimal: { column: plain, schema: () => z.string().regex(/^-?\d{1,30}(\.\d{1,30})?$/, 'Write it like "1234.50"') },
  boolean: { column: () => integer({ mode: 'boolean' }), schema: () => z.boolean() },
  date: { column: plain, schema: () => z.iso.date() },
  datetime: { column: plain, schema: () => z.iso.datetime({ offset: true }).overwrite(inUtc) },
  choice: { column: plain, schema: line },
  references: { column: () => integer(), schema: () => z.int() },
  file: { column: plain, schema: () => line().describe('The key that upload_file returned.') },
  json: { column: () => text({ mode: 'json' }), schema: () => z.unknown() },
  owner: { column: plain, schema: () => line().describe('Who created it.') },
};

export type AttributeType = keyof typeof TYPES;

export type ValueOf<A extends Attribute> = A extends { options: readonly (infer Option)[] }
  ? Option
  : z.output<ReturnType<(typeof TYPES)[A['type']]['schema']>>;

export const isNullable = (attribute: Attribute): boolean => !attribute.required && attribute.default === undefined;

/** What an attribute accepts besides null. */
export function schemaOf({ type, options, required, checks = [], description, to }: Attribute): z.ZodType {
  const base: z.ZodType = options ? z.enum(options) : TYPES[type].schema();
  const filled = required && (type === 'string' || type === 'text') ? [z.minLength(1)] : [];
  const present = required && type === 'json' ? [z.refine((value) => value != null, 'This is required')] : [];
  const schema = base.check(...([...filled, ...present, ...checks] as z.core.$ZodCheck<unknown>[]));
  const said = description ?? (to ? `The id of its ${wordsOf(to)}.` : base.description);
  return said ? schema.describe(said) : schema;
}

export const wordsOf = (name: string): string => name.replaceAll('_', ' ');

export const capitalized = (name: string): string => wordsOf(name).replace(/^./, (first) => first.toUpperCase());

export const labelOf = (name: string, attribute?: Attribute): string =>
  attribute?.label ?? capitalized(attribute?.to ? name.replace(/_id$/, '') : name);
