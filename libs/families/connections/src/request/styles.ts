// OpenAPI's ways to write a value into a path, a query, a form, a header or a cookie.
import { isJsonArray, isJsonObject } from '@remit/kernel';
import type { Styled } from '../description/description.js';
import { jsonOf } from './request.js';

const DELIMITERS = new Map([
  ['spaceDelimited', '%20'],
  ['pipeDelimited', '%7C'],
  ['tabDelimited', '%09'],
]);

const DEEP: Styled = { style: 'deepObject', explode: true };

const encode = (text: string): string =>
  encodeURIComponent(text).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);

/** Services write names such as `$top` and `where[min]` as they are, and not all decode them. */
const encodeName = (name: string): string => encode(name).replace(/%(24|5B|5D)/g, decodeURIComponent);

export const textOfValue = (value: unknown): string =>
  typeof value === 'string' ? value : value === null ? '' : jsonOf(value);

/** A value's parts: a list's items, an object's fields, or itself. */
function partsOf(value: unknown, explode: boolean, write: (text: string) => string): string[] {
  if (isJsonArray(value)) return value.map((item) => write(textOfValue(item)));
  if (!isJsonObject(value)) return [write(textOfValue(value))];
  return Object.entries(value).map(([name, field]) => write(name) + (explode ? '=' : ',') + write(textOfValue(field)));
}

/** `a[b][0]=c`. Null is an empty value, and an empty list is nothing. */
export function bracketed(name: string, value: unknown): [string, string][] {
  if (!isJsonArray(value) && !isJsonObject(value)) return [[name, textOfValue(value)]];
  return Object.entries(value).flatMap(([key, inner]) => bracketed(`${name}[${key}]`, inner));
}

/** The `name=value` pairs of a query, a form or a cookie, encoded. */
export function pairsOf(name: string, value: unknown, { style, explode }: Styled): string[] {
  const pair = ([key, text]: [string, string]): string => `${encodeName(key)}=${encode(text)}`;
  if (style === 'json') return [pair([name, jsonOf(value)])];
  if (style === 'deepObject') return bracketed(name, value).map(pair);
  if (explode && isJsonArray(value)) {
    return value.some(isJsonObject)
      ? bracketed(name, value).map(pair)
      : value.map((item) => pair([name, textOfValue(item)]));
  }
  if (explode && isJsonObject(value)) {
    return Object.entries(value).flatMap(([key, field]) =>
      pairsOf(key, field, isJsonObject(field) ? DEEP : { style, explode }),
    );
  }
  const delimiter = DELIMITERS.get(style) ?? ',';
  const parts = partsOf(value, false, encode);
  return parts.length > 0 ? [`${encodeName(name)}=${parts.join(',').replaceAll(',', delimiter)}`] : [];
}

/** A value's place in a path, encoded. */
export function segmentOf(name: string, value: unknown, { style, explode }: Styled): string {
  if (style === 'json') return encode(jsonOf(value));
  // These two may stand in a segment, and services that take addresses or URNs there expect them as they are.
  const parts = partsOf(value, explode, (text) => encode(text).replace(/%(40|3A)/g, decodeURIComponent));
  if (style === 'label') return `.${parts.join(explode ? '.' : ',')}`;
  if (style !== 'matrix') return parts.join(',');
  const named =
    explode && isJsonObject(value)
      ? parts
      : (explode ? parts : [parts.join(',')]).map((part) => `${encode(name)}=${part}`);
  return named.map((part) => `;${part}`).join('');
}

export function headerOf(value: unknown, { style, explode }: Styled): string {
  return style === 'json' ? jsonOf(value) : partsOf(value, explode, String).join(',');
}
