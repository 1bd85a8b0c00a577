import type { JsonObject, Schema } from '@remit/kernel';
import { both, either, orNull, type Draft, type JsonType } from './combine.js';
import { Unreadable } from './description.js';
import { isObject, listOf, objectOf, plain, textOf, textsOf } from './loose.js';
import type { References } from './references.js';

/** Text comes first: a text that the caller sends for a value of several types is then left as it is. */
const TYPES: readonly JsonType[] = ['string', 'integer', 'number', 'boolean', 'object', 'array', 'null'];
const BOUNDS = { minimum: 'number', maximum: 'number', minItems: 'array', maxLength: 'string' } as const;

/** The depths to try, until a schema is small enough for a model to read. */
const DEPTHS = [9, 6, 4, 3, 2, 1];
const CHARACTERS = { wanted: 36_000, most: 1_000_000 };
const LISTED_VALUES = 100;

/** How many characters of a value's description are kept, by its depth. */
const DESCRIBED = [1500, 400, 120, 120];

export const SAFE_KEY = /^(?!__proto__$)[a-zA-Z0-9_.-]{1,64}$/;

export const FILE: Draft = {
  types: ['string', 'object'],
  properties: {
    base64: { types: ['string'], description: "The file's bytes, in base64." },
    text: { types: ['string'], description: 'Or its text.' },
    name: { types: ['string'], description: 'Its name.' },
    type: { types: ['string'], description: 'Its media type.' },
  },
  additionalProperties: false,
};

export const isFile = ({ type, format, contentMediaType, contentEncoding }: JsonObject): boolean =>
  type === 'file' || format === 'binary' || (contentMediaType === 'application/octet-stream' && !contentEncoding);

export function typeOf(value: unknown): JsonType {
  if (value === null) return 'null';
  if (typeof value === 'number') return Number.isInteger(value) ? 'integer' : 'number';
  return Array.isArray(value) ? 'array' : (TYPES.find((type) => type === typeof value) ?? 'object');
}

/** The types that a schema states, or else those that its other keywords imply. */
export function typesOf(node: JsonObject): JsonType[] | undefined {
  const given = textsOf(node.type);
  const stated = TYPES.filter((type) => given.includes(type));
  if (stated.length > 0) return stated;
  if (node.properties ?? node.additionalProperties) return ['object'];
  if (node.items) return ['array'];
  const values = valuesOf(node);
  return values.length > 0 ? [...new Set(values.map(typeOf))] : undefined;
}

/** The values that a schema is kept to. YAML reads `1` in a list of texts as a number, which it was not meant to be. */
export function valuesOf(node: JsonObject): NonNullable<Schema['enum']> {
  const values = node.const === undefined ? listOf(node.enum) : [node.const];
  const scalars = values.filter(
    (value): value is string | number | boolean | null => !value || typeof value !== 'object',
  );
  if (scalars.length < values.length || node.type === 'array') return [];
  const { type } = node;
  return scalars.map((value) => {
    if (value === null || type === undefined) return value;
    if (type === 'integer' || type === 'number') return Number(value);
    return type === 'string' ? String(value) : type === 'boolean' ? String(value) === 'true' : value;
  });
}

class Overgrown extends Error {}

/** One try at writing a schema out in full, down to one depth. */
class Inlining {
  /** The schemas that are being written, each with its depth. */
  private readonly open = new Map<JsonObject, number>();

  constructor(
    private readonly references: References,
    private readonly deepest: number,
    private readonly files: boolean,
    private room: number,
  ) {}

  draft(raw: unknown, depth: number): Draft {
    const node = this.references.follow(raw) ?? {};
    const met = this.open.get(node);
    if (met === depth) return {};
    // A schema inside itself gives only its type, so values of any depth pass.
    const level = met === undefined ? depth : Math.max(depth, this.deepest);
    this.open.set(node, level);
    const beside = objectOf(raw);
    const own = this.own(node, beside, level);
    let draft = listOf(node.allOf).reduce((sofar: Draft, part) => both(sofar, this.draft(part, level)), own);
    for (const variants of [listOf(node.anyOf), listOf(node.oneOf)]) {
      if (variants.length > 0) draft = both(draft, variants.map((part) => this.draft(part, level)).reduce(either));
    }
    if (met === undefined) this.open.delete(node);
    else this.open.set(node, met);
    const nullable = [node, beside].some((each) => each.nullable === true || each['x-nullable'] === true);
    return nullable || own.types?.includes('null') ? orNull(draft) : draft;
  }

  private own(node: JsonObject, beside: JsonObject, depth: number): Draft {
    const values = valuesOf(node);
    const description = this.descriptionOf(node === beside ? node : { ...node, ...beside }, depth);
    this.room -= 40 + (description?.length ?? 0) + Math.min(values.length, LISTED_VALUES) * 12;
    if (this.room < 0) throw new Overgrown();
    if (this.files && isFile(node)) return { ...FILE, description };

    const draft: Draft = { description, types: typesOf(node), required: textsOf(node.required) };
    if (values.length > 0) draft[values.length > LISTED_VALUES ? 'suggested' : 'enum'] = values;
    for (const bound of Object.keys(BOUNDS) as (keyof typeof BOUNDS)[]) {
      const limit = node[bound];
      if (typeof limit === 'number' && Math.abs(limit) < (bound === 'maxLength' ? 5000 : 2 ** 31)) draft[bound] = limit;
    }
    if (values.includes(null)) draft.types = orNull(draft).types;
    return depth < this.deepest ? { ...draft, ...this.inside(node, depth + 1) } : { ...draft, required: [] };
  }

  private inside(
    { properties, items, additionalProperties: more, patternProperties }: JsonObject,
    depth: number,
  ): Draft {
    const fields = Object.entries(objectOf(properties)).map(([name, field]): [string, Draft] => {
      const readOnly = objectOf(field).readOnly === true || this.references.follow(field)?.readOnly === true;
      return [name, readOnly ? READ_ONLY : this.draft(field, depth)];
    });
    const stated = isObject(more) ? this.draft(more, depth) : typeof more === 'boolean' ? more : undefined;
    return {
      properties: fields.length > 0 ? Object.fromEntries(fields) : undefined,
      items: isObject(items) ? this.draft(items, depth) : undefined,
      additionalProperties: patternProperties ? true : stated,
    };
  }

  /** Formats and defaults are told and not enforced, so that what the caller sends is what the service gets. */
  private descriptionOf({ description, title, format, default: usual }: JsonObject, depth: number): string | undefined {
    const notes = [
      depth < DESCRIBED.length && plain(description ?? (depth < 2 ? title : undefined), DESCRIBED[depth] ?? 0),
      !/^(int\d+|float|double|binary|)$/.test(textOf(format) ?? '') && `Format: ${plain(format, 30)}.`,
      usual !== undefined && typeof usual !== 'object' && `Default: ${plain(JSON.stringify(usual), 60)}.`,
    ];
    return notes.filter(Boolean).join(' ') || undefined;
  }
}

/** Stands for a field that only the service sets. */
const READ_ONLY: Draft = { format: 'read-only' };

/** The fields of an object that a caller can send, and the names of those that it must. */
export function fieldsOf({ properties = {}, required = [] }: Draft): { fields: [string, Draft][]; required: string[] } {
  const unlisted = required
    .filter((name) => !Object.hasOwn(properties, name))
    .map((name): [string, Draft] => [name, {}]);
  const fields = [...Object.entries(properties), ...unlisted].filter(([, { format }]) => format !== READ_ONLY.format);
  return { fields, required: fields.map(([name]) => name).filter((name) => required.includes(name)) };
}

/**
 * Writes out a description's schema with no `$ref`: finite, and as deep as is still easy to read.
 * @param files Whether a binary value is a file, as it is in a multipart body.
 */
export function draftOf(references: References, raw: unknown, files = false): Draft {
  for (const depth of DEPTHS) {
    try {
      return new Inlining(references, depth, files, depth > 1 ? CHARACTERS.wanted : CHARACTERS.most).draft(raw, 0);
    } catch (error) {
      if (!(error instanceof Overgrown || error instanceof RangeError)) throw error;
    }
  }
  throw new Unreadable('One of its schemas is too large to write out.');
}

function objectPartOf(draft: Draft): Schema {
  const { fields, required } = fieldsOf(draft);
  const safe = fields.filter(([name]) => SAFE_KEY.test(name));
  const whole = safe.length === Object.keys(draft.properties ?? {}).length;
  const { additionalProperties: more } = draft;
  return {
    ...(safe.length > 0 && { properties: Object.fromEntries(safe.map(([name, field]) => [name, finished(field)])) }),
    ...(required.length > 0 && { required: required.filter((name) => SAFE_KEY.test(name)) }),
    ...(whole && more !== undefined && { additionalProperties: typeof more === 'boolean' ? more : finished(more) }),
  };
}

/** A draft as a schema that every client takes: a type on each property, items on each array, and safe keys. */
export function finished(draft: Draft): Schema {
  const types = TYPES.filter((type) => draft.types?.includes(type) ?? type !== 'integer');
  const has = (type: JsonType): boolean => types.includes(type) || (type === 'number' && types.includes('integer'));
  const suggested = draft.suggested?.filter((value) => value !== '' && value !== null).slice(0, 12) ?? [];
  const unsafe = Object.keys(draft.properties ?? {}).filter((name) => !SAFE_KEY.test(name));
  const notes = [
    draft.description,
    suggested.length > 0 && `Such as: ${plain(suggested.join(', '), 200)}.`,
    unsafe.length > 0 && `It also takes: ${plain(unsafe.join(', '), 300)}.`,
  ];
  const bounds = Object.entries(BOUNDS).flatMap(([bound, type]) => {
    const limit = draft[bound as keyof typeof BOUNDS];
    return limit !== undefined && has(type) ? [[bound, limit] as const] : [];
  });
  return {
    type: types.length === 1 ? types[0] : types,
    description: notes.filter(Boolean).join(' ') || undefined,
    ...(draft.enum && { enum: [...new Set([...draft.enum, ...(has('null') ? [null] : [])])] }),
    ...Object.fromEntries(bounds),
    ...(has('object') && objectPartOf(draft)),
    ...(has('array') && { items: draft.items ? finished(draft.items) : {} }),
  };
}
