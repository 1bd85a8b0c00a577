import * as z from 'zod';
import type { Operation } from './operation';
import { type Parts, routed } from './parts';

const FILE = { 'application/octet-stream': { schema: { type: 'string', format: 'binary' } } };
const Refusal = z.object({ error: z.string(), fields: z.record(z.string(), z.string()).optional() });

/** Leaves out what a format or a type says already, since every agent that has the tool reads its schema. */
function schemaOf(schema: z.ZodType, io: 'input' | 'output') {
  const { $schema: _, ...described } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ jsonSchema }) {
      if (jsonSchema.format) delete jsonSchema.pattern;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return described;
}

const json = (schema: z.ZodType, io: 'input' | 'output') => ({ 'application/json': { schema: schemaOf(schema, io) } });

function parametersIn(place: 'path' | 'query', values?: z.ZodObject) {
  return Object.entries<z.ZodType>(values?.shape ?? {}).map(([name, value]) => {
    const { description, ...schema } = schemaOf(value, 'output');
    return { name, in: place, description, required: !value.safeParse(undefined).success, schema };
  });
}

function describe({ id, summary, params, query, body, result, status = 200 }: Operation) {
  return {
    operationId: id,
    summary,
    parameters: [...parametersIn('path', params), ...parametersIn('query', query)],
    requestBody: body && { required: true, content: json(body, 'input') },
    responses: {
      [status]: { description: 'Done.', content: result ? json(result, 'output') : FILE },
      '4XX': { description: 'Refused.', content: json(Refusal, 'output') },
    },
  };
}

export function describeApi(info: { title: string; version: string }, parts: Parts) {
  const paths: Record<string, object> = {};
  for (const operation of routed(parts).flatMap((part) => part.operations ?? [])) {
    const path = operation.path?.replace(/:(\w+)/g, '{$1}') ?? '/';
    paths[path] = { ...paths[path], [operation.method]: describe(operation) };
  }
  return { openapi: '3.1.0', info, paths };
}
