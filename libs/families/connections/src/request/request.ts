import { hash } from 'node:crypto';
import { isJsonArray, isJsonObject, type JsonObject, type Schema } from '@remit/kernel';
import { LosslessNumber } from 'lossless-json';
import type { Body } from '../description/description.js';

/** A piece of a body: text, or bytes that are none. */
export type Chunk = string | { readonly base64: string };

/** A request as it is approved, stored and sent, but for its credentials. */
export interface Request {
  readonly method: string;
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: readonly Chunk[];
  /** True if the service applies it once however often it arrives. */
  readonly repeatable: boolean;
}

const bytesIn = (chunk: Chunk): Buffer =>
  typeof chunk === 'string' ? Buffer.from(chunk) : Buffer.from(chunk.base64, 'base64');

export const bytesOf = ({ body }: Request): Buffer | undefined => body && Buffer.concat(body.map(bytesIn));

/** A request as its approver reads it. */
export function shown({ method, url, headers, body }: Request): JsonObject {
  const texts = body?.map((chunk) =>
    typeof chunk === 'string' ? chunk : `[${bytesIn(chunk).length} bytes, SHA-256 ${hash('sha256', bytesIn(chunk))}]`,
  );
  return { method, url, headers, body: texts?.join('') };
}

/** Whether a schema wants a number and no text, so that digits which came as text are that number. */
export function isNumeric({ type = [] }: Schema): boolean {
  return (type.includes('integer') || type.includes('number')) && !type.includes('string');
}

/** Marks the numbers that came as text, because a double would have rounded them, to be written as numbers. */
export function withNumbers(value: unknown, schema: Schema | boolean | undefined): unknown {
  if (typeof schema !== 'object') return value;
  if (typeof value === 'string') return isNumeric(schema) ? new LosslessNumber(value) : value;
  if (isJsonArray(value)) return value.map((item) => withNumbers(item, schema.items));
  if (!isJsonObject(value)) return value;
  const { properties = {}, additionalProperties } = schema;
  const schemaOf = (name: string): typeof additionalProperties =>
    Object.hasOwn(properties, name) ? properties[name] : additionalProperties;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withNumbers(field, schemaOf(name))]));
}

/** The library's own writer would take a caller's `{"isLosslessNumber": true}` for a number. */
export function jsonOf(value: unknown): string {
  if (value instanceof LosslessNumber) return value.value;
  if (isJsonArray(value)) return `[${value.map(jsonOf).join(',')}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([name, field]) => `${JSON.stringify(name)}:${jsonOf(field)}`).join(',')}}`;
}

/** The value that a call gives for a body, under the names that the service knows. Absent and null stay apart. */
export function gathered(from: Body['from'], input: JsonObject): unknown {
  if (typeof from === 'string') return input[from];
  return Object.fromEntries(from.flatMap(({ key, name }) => (input[key] === undefined ? [] : [[name, input[key]]])));
}
