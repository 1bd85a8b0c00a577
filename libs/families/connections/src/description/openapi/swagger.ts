// Swagger 2's operations in OpenAPI 3's terms. Schemas and their `$ref`s need no change.
import type { JsonObject } from '@remit/kernel';
import { objectOf, textOf, textsOf } from '../loose.js';

const STYLES: Record<string, string> = { ssv: 'spaceDelimited', pipes: 'pipeDelimited', tsv: 'tabDelimited' };

function styleOf({ collectionFormat }: JsonObject): JsonObject {
  return { style: STYLES[textOf(collectionFormat) ?? ''], explode: collectionFormat === 'multi' };
}

export function swaggerServer({ schemes, host, basePath }: JsonObject): string {
  const scheme = textsOf(schemes).includes('https') ? 'https' : (textsOf(schemes)[0] ?? 'https');
  return (textOf(host) ? `${scheme}://${String(host)}` : '') + (textOf(basePath) ?? '').replace(/^(?!\/)/, '/');
}

function bodyOf(consumes: readonly string[], parameters: readonly JsonObject[]): JsonObject | undefined {
  const body = parameters.find((parameter) => parameter.in === 'body');
  if (body) {
    const types = consumes.length > 0 ? consumes : ['application/json'];
    return { ...body, content: Object.fromEntries(types.map((type) => [type, { schema: body.schema }])) };
  }
  const fields = parameters.filter((parameter) => parameter.in === 'formData');
  if (fields.length === 0) return undefined;
  const each = (value: (field: JsonObject) => unknown): JsonObject =>
    Object.fromEntries(fields.map((field) => [String(field.name), value(field)]));
  const required = fields.filter((field) => field.required === true).map(({ name }) => name);
  const media = { schema: { properties: each((field) => field), required }, encoding: each(styleOf) };
  const multipart = fields.some(({ type }) => type === 'file') || String(consumes) === 'multipart/form-data';
  return { content: { [multipart ? 'multipart/form-data' : 'application/x-www-form-urlencoded']: media } };
}

/** @param parameters The operation's own and its path's, with their references followed. */
export function fromSwagger(
  document: JsonObject,
  operation: JsonObject,
  parameters: readonly JsonObject[],
): { parameters: JsonObject[]; requestBody: unknown; contentOf: (response: JsonObject) => JsonObject } {
  const produces = textsOf(operation.produces ?? document.produces);
  return {
    parameters: parameters
      .filter((parameter) => parameter.in !== 'body' && parameter.in !== 'formData')
      .map((parameter) => ({
        ...parameter,
        ...styleOf(parameter),
        schema: { ...parameter, ...objectOf(parameter.schema), description: undefined },
      })),
    requestBody: bodyOf(textsOf(operation.consumes ?? document.consumes), parameters),
    contentOf: ({ schema }) =>
      schema
        ? Object.fromEntries((produces.length > 0 ? produces : ['application/json']).map((type) => [type, { schema }]))
        : {},
  };
}
