import type { $Type, HasDefault, NotNull } from 'drizzle-orm';
import { integer, type SQLiteTable, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Context } from 'hono';
import * as z from 'zod';
import type { Env } from '../../src/env';
import { type Attribute, type Attributes, isNullable, schemaOf, TYPES, type ValueOf } from './attributes';

type Column<A extends Attribute> = $Type<ReturnType<typeof TYPES.string.column>, ValueOf<A>>;
type Columns<All extends Attributes> = {
  -readonly [Name in keyof All]: All[Name] extends { default: unknown }
    ? HasDefault<NotNull<Column<All[Name]>>>
    : All[Name] extends { required: true }
      ? NotNull<Column<All[Name]>>
      : Column<All[Name]>;
};

/** A record's attributes, as far as they are set. */
export type Values<All extends Attributes> = { -readonly [Name in keyof All]?: ValueOf<All[Name]> | null };

export interface ModelDefinition<All extends Attributes = Attributes> {
  readonly name: string;
  /** Also the name of its table. */
  readonly plural: string;
  readonly attributes: All;
  /** It says what migrations have done, and does nothing itself. */
  readonly indexes?: readonly (readonly NoInfer<keyof All & string>[])[];
  /** Sees a record as an operation or a page is about to save it. It may alter it, or throw `invalid({ ... })`. */
  beforeSave?(record: NoInfer<Values<All>>, c: Context<Env>): void | Promise<void>;
}

export interface Model extends Omit<ModelDefinition, 'beforeSave'> {
  beforeSave?(record: object, c: Context<Env>): void | Promise<void>;
  readonly table: SQLiteTable;
  /** What creates a record, and what one looks like. */
  readonly draft: z.ZodObject;
  readonly record: z.ZodObject;
}

const models = new Map<string, Model>();

export function modelNamed(name: string): Model {
  const model = models.get(name);
  if (!model) throw new Error(`No model is named ${name}. Is its file imported by src/parts.ts?`);
  return model;
}

export const isOwned = ({ attributes }: Pick<Model, 'attributes'>): boolean =>
  Object.values(attributes).some(({ type }) => type === 'owner');

const now = (): string => new Date().toISOString();

function columnOf(attribute: Attribute) {
  const column = TYPES[attribute.type].column();
  if (attribute.default !== undefined) column.default(attribute.default as never);
  return isNullable(attribute) ? column : column.notNull();
}

function shapeOf<Field>(attributes: Attributes, fieldOf: (attribute: Attribute) => Field | undefined) {
  return Object.fromEntries(
    Object.entries(attributes).flatMap(([name, attribute]) => {
      const field = fieldOf(attribute);
      return field ? [[name, field] as const] : [];
    }),
  );
}

const stored = (attribute: Attribute) => (isNullable(attribute) ? schemaOf(attribute).nullable() : schemaOf(attribute));

function given(attribute: Attribute): z.ZodType | undefined {
  if (attribute.type === 'owner') return undefined;
  return attribute.required && attribute.default === undefined ? stored(attribute) : stored(attribute).optional();
}

/** One declaration gives the Drizzle table, the validation, and what operations and pages need to know. */
export function defineModel<const All extends Attributes>(definition: ModelDefinition<All>) {
  const { name, plural, attributes } = definition;
  const model = {
    ...definition,
    table: sqliteTable(plural, {
      id: integer().primaryKey({ autoIncrement: true }),
      ...(shapeOf(attributes, columnOf) as Columns<All>),
      created_at: text().notNull().$default(now),
      updated_at: text().notNull().$onUpdate(now),
    }),
    draft: z.strictObject(shapeOf(attributes, given)),
    record: z.object({
      id: z.int(),
      ...shapeOf(attributes, stored),
      created_at: z.iso.datetime(),
      updated_at: z.iso.datetime(),
    }),
  };
  models.set(name, model);
  return model;
}
