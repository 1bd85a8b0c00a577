// GraphQL's input types as JSON Schema, so that they are written out and sampled as any other description's.
import type { JsonObject } from '@remit/kernel';
import {
  isEnumType,
  isInputObjectType,
  isListType,
  isNonNullType,
  valueFromASTUntyped,
  type GraphQLArgument,
  type GraphQLInputField,
  type GraphQLInputType,
  type GraphQLLeafType,
  type GraphQLSchema,
} from 'graphql';

const SCALARS: Record<string, JsonObject> = {
  Int: { type: 'integer' },
  Float: { type: 'number' },
  Boolean: { type: 'boolean' },
  String: { type: 'string' },
  ID: { type: ['string', 'integer'] },
  Date: { type: 'string', format: 'date' },
  DateTime: { type: ['string', 'integer'], format: 'date-time' },
  URL: { type: 'string', format: 'uri' },
};

export function leafSchema(type: GraphQLLeafType): JsonObject {
  if (isEnumType(type)) return { type: 'string', enum: type.getValues().map(({ name }) => name) };
  return Object.hasOwn(SCALARS, type.name) ? { ...SCALARS[type.name] } : { format: type.name };
}

function schemaOf(given: GraphQLInputType): JsonObject {
  const nullable = !isNonNullType(given);
  const type = isNonNullType(given) ? given.ofType : given;
  if (isListType(type)) return { type: 'array', items: schemaOf(type.ofType), nullable };
  return { ...(isInputObjectType(type) ? { $ref: `#/${type.name}` } : leafSchema(type)), nullable };
}

type Input = GraphQLArgument | GraphQLInputField;

export const isRequired = (input: Input): boolean => isNonNullType(input.type) && input.default === undefined;

export function inputSchema({ type, description, default: given }: Input): JsonObject {
  const value = given?.literal ? valueFromASTUntyped(given.literal) : given?.value;
  return { ...schemaOf(type), description: description ?? undefined, default: value };
}

/** The document that the references of `inputSchema` point into. */
export function inputTypesOf(schema: GraphQLSchema): JsonObject {
  const types = Object.values(schema.getTypeMap()).filter(isInputObjectType);
  return Object.fromEntries(
    types.map((type) => {
      const fields = Object.values(type.getFields());
      const properties = Object.fromEntries(fields.map((field) => [field.name, inputSchema(field)]));
      const required = fields.filter(isRequired).map(({ name }) => name);
      const choice = type.isOneOf && { oneOf: fields.map(({ name }) => ({ required: [name] })) };
      return [type.name, { type: 'object', properties, required, additionalProperties: false, ...choice }];
    }),
  );
}
