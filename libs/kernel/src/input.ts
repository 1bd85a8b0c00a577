import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { isId } from './ids.js';
import { checkStorable, isJsonArray, isJsonObject, parseJson, type JsonObject } from './json.js';
import { Refusal } from './refusal.js';
import type { ObjectSchema, Schema } from './schema.js';
import { parseInstant } from './time.js';
import { didYouMean, quote } from './wording.js';

const AJV: Options = {
  ...{ useDefaults: true, verbose: true, allowUnionTypes: true, validateSchema: false, meta: false },
  formats: {
    'date-time': (text) => parseInstant(text) !== undefined,
    uuid: isId,
    digits: /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/,
  },
};

const FORMS: Record<string, string> = {
  'date-time': 'a time with its zone, such as 2027-01-31T09:30:00Z',
  uuid: 'an id',
  digits: 'a number',
};

const validators = new WeakMap<Schema, ValidateFunction>();

/** Clients and query strings send structured values as text. Parse such text once, where the schema wants no text. */
function unwrapText(text: string, schema: Schema, place: string): unknown {
  // Of several types, text comes first if it is meant as text.
  switch (Array.isArray(schema.type) ? schema.type[0] : schema.type) {
    case 'array':
      return schema.items?.type === 'string' && !/^\s*\[/.test(text) ? [text] : parseJson(text, place);
    case 'object':
      return parseJson(text, place);
    case 'integer':
    case 'number':
      return /^-?\d{1,15}(\.\d+)?$/.test(text) ? Number(text) : text;
    case 'boolean':
      return text === 'true' || text === 'false' ? text === 'true' : text;
    default:
      if (schema.format === 'date-time') return parseInstant(text) ?? text;
      return schema.format === 'uuid' ? text.toLowerCase() : text;
  }
}

function normalize(given: unknown, schema: Schema, place: string): unknown {
  const value = typeof given === 'string' ? unwrapText(given, schema, place) : given;
  const { items, properties, maxItems = Infinity } = schema;
  if (items && isJsonArray(value) && value.length <= maxItems) {
    return value.map((item, index) => normalize(item, items, `${place}[${index}]`));
  }
  if (!properties || !isJsonObject(value)) return value;
  const fields: [string, unknown][] = [];
  for (const [name, field] of Object.entries(value)) {
    const known = Object.hasOwn(properties, name) ? properties[name] : undefined;
    // Many models write null for a parameter that they mean to leave out.
    if (known && field === null && !known.type?.includes('null')) continue;
    fields.push([name, known ? normalize(field, known, place ? `${place}.${name}` : name) : field]);
  }
  return Object.fromEntries(fields);
}

function explain(error: ErrorObject): Refusal {
  const place = error.instancePath
    .slice(1)
    .replace(/\/(\d+)/g, '[$1]')
    .replaceAll('/', '.');
  const inside = (name: unknown): string => quote(place ? `${place}.${String(name)}` : name);
  const schema = error.parentSchema as Schema;
  const known = Object.keys(schema.properties ?? {});
  const { data } = error;
  const closed = schema.additionalProperties === false;
  const stranger = closed && isJsonObject(data) && Object.keys(data).find((name) => !known.includes(name));

  // A misspelt name also leaves a required one missing; the misspelling is the cause to report.
  if (typeof stranger === 'string') {
    const help = known.length > 0 ? `${didYouMean(stranger, known)} Known: ${known.join(', ')}.` : ' It takes none.';
    return new Refusal('invalid', `Unknown parameter ${inside(stranger)}.${help}`);
  }
  switch (error.keyword) {
    case 'required':
      return new Refusal('invalid', `The parameter ${inside(error.params.missingProperty)} is required.`);
    case 'enum':
      return new Refusal('invalid', `${place} must be one of ${schema.enum?.join(', ') ?? ''}; got ${quote(data)}.`);
    case 'format':
      return new Refusal('invalid', `${place} must be ${FORMS[schema.format ?? ''] ?? 'valid'}; got ${quote(data)}.`);
    case 'maxItems':
      return new Refusal('too_large', `${place} takes at most ${String(schema.maxItems)} items in one call. Split it.`);
    default:
      return new Refusal(
        'invalid',
        `${place || 'The parameters'} ${error.message ?? 'is invalid'}; got ${quote(data)}.`,
      );
  }
}

function validatorOf(schema: Schema): ValidateFunction {
  let validate = validators.get(schema);
  if (!validate) {
    // An Ajv keeps all that it has compiled, so each schema gets its own, which goes when the schema does.
    validate = new Ajv(AJV).compile(schema);
    validators.set(schema, validate);
  }
  return validate;
}

/** Checks parameters against the very schema that clients are shown, and returns them with defaults filled in. */
export function readInput(schema: ObjectSchema, params: unknown): JsonObject {
  checkStorable(params);
  const input = normalize(params, schema, '');
  checkStorable(input);
  const validate = validatorOf(schema);
  if (validate(input) && isJsonObject(input)) return input;
  const [error] = validate.errors ?? [];
  throw error ? explain(error) : new Refusal('invalid', 'The parameters must be a JSON object.');
}
