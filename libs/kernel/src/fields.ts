import { Allow, IsArray, IsIn, IsOptional, IsString, IsUUID, MaxLength, MinLength } from 'class-validator';
import { Refine, schemaOf, type Schema, type Shape } from './schema.js';

function all(...decorators: PropertyDecorator[]): PropertyDecorator {
  return (prototype, field) => {
    for (const decorate of decorators) decorate(prototype, field);
  };
}

function adding(keywords: Schema): PropertyDecorator {
  return Refine((schema) => ({ ...schema, ...keywords }));
}

/** Says what the field means. Every field needs one. */
export const Doc = (description: string): PropertyDecorator => all(Allow(), adding({ description }));

/** The caller may leave the field out; the handler then sees this value. */
export const Default = (value: string | number | boolean): PropertyDecorator =>
  all(IsOptional(), adding({ default: value }));

/** Null is a value of this field. Write it after the field's type. */
export const OrNull = (): PropertyDecorator =>
  Refine((schema) => ({
    ...schema,
    type: [...[schema.type ?? []].flat(), 'null'],
    ...(schema.enum && { enum: [...schema.enum, null] }),
  }));

export const IsName = (): PropertyDecorator => all(IsString(), MinLength(1), MaxLength(100));

export const IsId = (): PropertyDecorator => IsUUID();

/** An instant in ISO 8601 with its zone. */
export const IsTime = (): PropertyDecorator => all(IsString(), adding({ format: 'date-time' }));

export const IsOneOf = (values: readonly string[]): PropertyDecorator => IsIn([...values]);

/** A JSON object whose keys are the caller's, such as a record's values. */
export const IsMap = (values: Schema | true = true): PropertyDecorator =>
  adding({ type: 'object', additionalProperties: values });

/** Any JSON value. For results only: a parameter has one type. */
export const IsAnyJson = (): PropertyDecorator =>
  adding({ type: ['string', 'number', 'boolean', 'object', 'array', 'null'] });

export const IsShape = (shape: Shape): PropertyDecorator => Refine((schema) => ({ ...schemaOf(shape), ...schema }));

/** An array of a shape, or of whatever a schema describes. */
export const IsListOf = (items: Shape | Schema): PropertyDecorator =>
  all(
    IsArray(),
    Refine((schema) => ({ ...schema, items: typeof items === 'function' ? schemaOf(items) : items })),
  );

/** The parameters of a tool that takes none. */
export class NoParams {}
