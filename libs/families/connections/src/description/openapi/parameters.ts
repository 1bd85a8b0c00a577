import type { JsonObject } from '@remit/kernel';
import { Unreadable, type Parameter } from '../description.js';
import type { Inputs } from '../inputs.js';
import { objectOf, plain, textOf } from '../loose.js';
import type { References } from '../references.js';
import { sampleOf } from '../samples.js';
import { draftOf } from '../schemas.js';
import { JSON_TYPE, styleOf } from './bodies.js';

const USUAL_STYLES = { path: 'simple', query: 'form', header: 'simple', cookie: 'form' } as const;
const PLACES = Object.keys(USUAL_STYLES) as Parameter['in'][];

/** Headers that are never a caller's: they carry credentials, frame the request, or make it another request. */
const OWN_HEADERS =
  /^(accept(-encoding)?|(proxy-)?authorization|connection|content-(type|length)|cookie|expect|host|keep-alive|te|transfer-encoding|upgrade|forwarded|remit-.*|x-(forwarded-.*|(http-)?method(-override)?|(original|rewrite)-url))$/i;

export const SECRET_NAME = /authorization|cookie|token|secret|password|^key$|(api|access|subscription)[-_]?key/i;

export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** How `supplied` names a value that the connection sends by itself. */
export const placeOf = (place: string, name: string): string => `${place} ${name.toLowerCase()}`;

/** Adds the parameters of an operation's path, query, headers and cookies, and says how to send them. */
export function describeParameters(
  references: References,
  inputs: Inputs,
  path: string,
  declared: readonly JsonObject[],
  supplied: ReadonlySet<string>,
): Parameter[] {
  const inPath = [...new Set(Array.from(path.matchAll(/\{([^{}]+)\}/g), ([, name]) => name))].map(
    (name): JsonObject => ({
      ...(declared.find((each) => each.in === 'path' && each.name === name) ?? { schema: { type: 'string' } }),
      ...{ name, in: 'path', required: true },
    }),
  );
  return [...inPath, ...declared.filter((each) => each.in !== 'path')].flatMap((parameter) => {
    const [name, place] = [textOf(parameter.name), PLACES.find((each) => each === parameter.in)];
    if (name === undefined || !place) {
      throw new Unreadable(`Its parameter ${plain(name ?? 'without a name', 100)} has no place that Remit knows.`);
    }
    if (supplied.has(placeOf(place, name))) return [];
    if (place === 'header' && (OWN_HEADERS.test(name) || !HEADER_NAME.test(name))) return [];

    const [mediaType, media] = Object.entries(objectOf(parameter.content))[0] ?? [];
    const schema = parameter.schema ?? objectOf(media).schema ?? { type: parameter.type ?? 'string' };
    const draft = draftOf(references, schema);
    const description = [plain(parameter.description, 600), draft.description].filter(Boolean).join(' ');
    // An object with only its required fields may be empty, which a path or a query cannot carry.
    const side = draft.types?.includes('object') ? 'reply' : 'request';
    const example = parameter.required === true ? sampleOf(references, schema, side) : undefined;
    const key = inputs.add(name, place, { ...draft, description }, example);
    const styled = styleOf(parameter, JSON_TYPE.test(mediaType ?? '') ? 'json' : USUAL_STYLES[place]);
    return { key, name, in: place, ...styled };
  });
}
