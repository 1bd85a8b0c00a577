import type { JsonObject } from '@remit/kernel';
import { orNull, type Draft } from '../combine.js';
import type { Body, Styled } from '../description.js';
import type { Inputs } from '../inputs.js';
import { isObject, objectOf, plain, textOf } from '../loose.js';
import type { References } from '../references.js';
import { sampleOf } from '../samples.js';
import { draftOf, FILE, isFile } from '../schemas.js';

export const JSON_TYPE = /^(application|text)\/([^;]*\+)?json\s*(;|$)/i;

/** The forms that a body can be sent in, from the most wanted. */
const FORMS: readonly (readonly [Body['form'], RegExp])[] = [
  ['json', /^application\/json\s*(;|$)/i],
  ['json', JSON_TYPE],
  ['form', /^application\/x-www-form-urlencoded/i],
  ['multipart', /^multipart\/form-data/i],
  ['json', /^(\*|application)\/\*/],
  ['bytes', /^/],
];

export function styleOf({ style, explode }: JsonObject, usual: string): Styled {
  const chosen = textOf(style) ?? usual;
  return { style: chosen, explode: typeof explode === 'boolean' ? explode : chosen === 'form' };
}

/** Stripe takes an empty value as an order to unset a field, and its own libraries write null that way. */
function unsettable(draft: Draft): Draft {
  const { properties, required = [], additionalProperties: more } = draft;
  const fields = Object.entries(properties ?? {}).map(
    ([name, field]) => [name, required.includes(name) ? unsettable(field) : orNull(unsettable(field))] as const,
  );
  return {
    ...draft,
    properties: properties && Object.fromEntries(fields),
    items: draft.items && unsettable(draft.items),
    additionalProperties: typeof more === 'object' ? orNull(more) : more,
  };
}

/** Adds the parameters for an operation's body, and says how to send them. */
export function describeBody(references: References, inputs: Inputs, raw: unknown, stripe: boolean): Body | undefined {
  const { content, required, description } = references.require(raw, 'Its body');
  const types = Object.keys(objectOf(content));
  const [chosen] = FORMS.flatMap(([form, pattern]) =>
    types.filter((type) => pattern.test(type)).map((type) => ({ form, type })),
  );
  if (!chosen) return undefined;
  const { schema, encoding } = objectOf(objectOf(content)[chosen.type]);
  const form = isFile(references.follow(schema) ?? {}) ? 'bytes' : chosen.form;
  const needed = typeof required === 'boolean' ? required : undefined;

  let draft = form === 'bytes' ? FILE : draftOf(references, schema, form === 'multipart');
  if (form === 'form' || form === 'multipart') draft = { ...draft, types: ['object'] };
  if (form === 'form' && stripe) draft = unsettable(draft);
  const about = form === 'bytes' ? `Sent as ${plain(types.join(' or '), 200)}.` : draft.description;
  draft = { ...draft, description: [plain(description, 300), about].filter(Boolean).join(' ') };
  const sample = form === 'bytes' ? 'text' : sampleOf(references, schema, 'request');
  const example = String(draft.types) === 'object' && !isObject(sample) ? {} : sample;

  const styles = Object.entries(objectOf(encoding)).map(([name, given]) => {
    const { contentType } = objectOf(given);
    const usual = JSON_TYPE.test(textOf(contentType) ?? '') ? 'json' : 'form';
    return [name, { ...styleOf(objectOf(given), usual), contentType: textOf(contentType) }] as const;
  });
  const general = form === 'json' ? 'application/json' : 'application/octet-stream';
  return {
    mediaType: chosen.type.includes('*') ? general : chosen.type,
    form,
    from: inputs.addBody(draft, example, needed),
    required: needed ?? false,
    encoding: Object.fromEntries(styles),
  };
}
