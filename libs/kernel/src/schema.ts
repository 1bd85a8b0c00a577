import { targetConstructorToSchema } from 'class-validator-jsonschema';

/** A class that describes a JSON object. Values have its fields but are plain objects. */
export type Shape<T extends object = object> = new () => T;

type JsonType = 'string' | 'number' | 'integer' | 'boolean' | 'object' | 'array' | 'null';

// A type alias, unlike an interface, fits the index signatures that schema libraries ask for.
export type Schema = {
  type?: JsonType | JsonType[];
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean | Schema;
  items?: Schema;
  anyOf?: Schema[];
  enum?: (string | number | boolean | null)[];
  format?: string;
  pattern?: string;
  default?: string | number | boolean;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
};

export type ObjectSchema = Schema & { type: 'object'; properties: Record<string, Schema>; required: string[] };

type Refinement = (schema: Schema) => Schema;

const REFINEMENTS = Symbol('refinements');

function refinementsOf(prototype: object, field: string | symbol): Refinement[] {
  return (Reflect.getMetadata(REFINEMENTS, prototype, field) as Refinement[] | undefined) ?? [];
}

/** A field decorator that adjusts the schema which class-validator's decorators give the field. */
export function Refine(refinement: Refinement): PropertyDecorator {
  return (prototype, field) => {
    Reflect.defineMetadata(REFINEMENTS, [refinement, ...refinementsOf(prototype, field)], prototype, field);
  };
}

const schemas = new WeakMap<Shape, ObjectSchema>();

function convert(shape: Shape): ObjectSchema {
  const converted = targetConstructorToSchema(shape, {
    additionalConverters: {
      isArray: { type: 'array' },
      customValidation: ({ propertyName }) => {
        throw new Error(`${shape.name}.${propertyName} has a constraint that JSON Schema cannot state.`);
      },
    },
  }) as Schema;
  const properties: Record<string, Schema> = {};
  for (const [field, plain] of Object.entries(converted.properties ?? {})) {
    const schema = refinementsOf(shape.prototype as object, field).reduce((sofar, refine) => refine(sofar), plain);
    if (!schema.description) throw new Error(`${shape.name}.${field} needs @Doc.`);
    if (!schema.type) throw new Error(`${shape.name}.${field} needs a type, such as @IsString.`);
    if (schema.type === 'array' && !schema.items) throw new Error(`${shape.name}.${field} needs a type for its items.`);
    properties[field] = schema;
  }
  return { type: 'object', properties, required: converted.required ?? [], additionalProperties: false };
}

/** The JSON Schema of a shape: self-contained, with every field typed and documented. */
export function schemaOf(shape: Shape): ObjectSchema {
  const schema = schemas.get(shape) ?? convert(shape);
  schemas.set(shape, schema);
  return schema;
}

/** Rewrites a schema and every schema inside it. */
export function mapSchema(schema: Schema, rewrite: Refinement): Schema {
  const { properties, items, anyOf } = schema;
  const inner = (child: Schema): Schema => mapSchema(child, rewrite);
  return rewrite({
    ...schema,
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, child]) => [name, inner(child)])),
    }),
    ...(items && { items: inner(items) }),
    ...(anyOf && { anyOf: anyOf.map(inner) }),
  });
}

/** Results gain fields over time, so their published schemas admit more than they list. */
export function extensible(schema: Schema): Schema {
  return mapSchema(schema, ({ additionalProperties, ...rest }) =>
    additionalProperties ? { ...rest, additionalProperties } : rest,
  );
}
