import { isJsonArray, isJsonObject, quote, Refusal } from '@remit/kernel';

const REFERENCE = /^\d+\.\S/;

function lookUp(reference: string, results: readonly unknown[]): unknown {
  let value: unknown = results;
  for (const key of reference.split('.')) {
    if (isJsonArray(value)) value = value[Number(key)];
    else value = isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }
  if (value !== undefined) return value;
  throw new Refusal(
    'invalid',
    `The reference ${quote(reference)} names nothing that an earlier call returns. "0.id" is the id from the first call.`,
  );
}

/** Replaces each `{"$ref": "0.id"}` with that part of an earlier call's result. */
export function resolved(value: unknown, results: readonly unknown[]): unknown {
  if (isJsonArray(value)) return value.map((item) => resolved(item, results));
  if (!isJsonObject(value)) return value;
  const { $ref } = value;
  if (typeof $ref === 'string' && REFERENCE.test($ref) && Object.keys(value).length === 1) return lookUp($ref, results);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, resolved(inner, results)]));
}
