// Clients and rules want one plain schema for each value, so `allOf`, `anyOf` and `oneOf` are folded into one.
import type { Schema } from '@remit/kernel';

export type JsonType = Extract<Schema['type'], string>;

/** A schema in the making. Without types, it admits any value. */
export interface Draft extends Omit<Schema, 'type' | 'properties' | 'items' | 'additionalProperties'> {
  types?: JsonType[];
  properties?: Record<string, Draft>;
  items?: Draft;
  additionalProperties?: boolean | Draft;
  /** Values that it is known to take, among others. */
  suggested?: Schema['enum'];
}

const distinct = <Item>(...lists: (readonly Item[] | undefined)[]): Item[] => [
  ...new Set(lists.flatMap((list) => list ?? [])),
];

function merged(a: Draft, b: Draft, join: (a: Draft, b: Draft) => Draft): Draft['properties'] {
  if (!a.properties || !b.properties) return a.properties ?? b.properties;
  const all = new Map(Object.entries(a.properties));
  for (const [name, draft] of Object.entries(b.properties)) {
    const other = all.get(name);
    all.set(name, other ? join(other, draft) : draft);
  }
  return Object.fromEntries(all);
}

/** A schema for values that fit both. Where the two contradict each other, the second wins. */
export function both(a: Draft, b: Draft): Draft {
  const shared = b.types?.filter((type) => a.types?.includes(type));
  const grows = a.properties !== undefined && b.properties !== undefined;
  return {
    ...a,
    ...b,
    description: a.description ?? b.description,
    types: shared?.some((type) => type !== 'null') ? shared : (b.types ?? a.types),
    enum: b.enum ?? a.enum,
    properties: merged(a, b, both),
    required: distinct(a.required, b.required),
    items: a.items && b.items ? both(a.items, b.items) : (a.items ?? b.items),
    additionalProperties: grows ? undefined : (b.additionalProperties ?? a.additionalProperties),
  };
}

export const orNull = (draft: Draft): Draft => ({ ...draft, types: draft.types && distinct(draft.types, ['null']) });

function eitherObject(a: Draft, b: Draft): Draft {
  if (!a.types?.includes('object') || !b.types?.includes('object')) {
    const { properties, required, additionalProperties } = a.types?.includes('object') ? a : b;
    return { properties, required, additionalProperties };
  }
  // One that lists no fields may hold anything under the other's names.
  if (!a.properties || !b.properties) return {};
  const open = Boolean(a.additionalProperties) || Boolean(b.additionalProperties);
  return {
    properties: merged(a, b, either),
    required: a.required?.filter((name) => b.required?.includes(name)),
    additionalProperties: open || undefined,
  };
}

/** A schema that admits all that either does, and perhaps more. The service has the last word. */
export function either(a: Draft, b: Draft): Draft {
  const description = a.description ?? b.description;
  if (String(a.types) === 'null') return { ...orNull(b), description };
  if (String(b.types) === 'null') return { ...orNull(a), description };
  if (!a.types || !b.types) return { description };
  const values = distinct(a.enum, a.suggested, b.enum, b.suggested);
  return {
    description,
    types: distinct(a.types, b.types),
    ...(a.enum && b.enum ? { enum: values } : { suggested: values }),
    ...eitherObject(a, b),
    items: a.items && b.items ? either(a.items, b.items) : (a.items ?? b.items),
  };
}
