import {
  fingerprint,
  isJsonArray,
  isJsonObject,
  Refusal,
  type JsonObject,
  type ObjectSchema,
  type Schema,
} from '@remit/kernel';
import type { Body } from '../description/description.js';
import { objectOf, textOf } from '../description/loose.js';
import { gathered, jsonOf, withNumbers, type Chunk } from './request.js';
import { bracketed, pairsOf, textOfValue } from './styles.js';

interface Encoded {
  readonly type: string;
  readonly chunks: readonly Chunk[];
}

interface File {
  readonly content: Chunk;
  readonly name?: string;
  readonly type?: string;
}

function fileOf(value: unknown, place: string): File {
  if (typeof value === 'string') return { content: value };
  const { base64, text, name, type } = objectOf(value);
  if (type !== undefined && !/^[\w.+-]+\/[ -~]+$/.test(textOf(type) ?? '')) {
    throw new Refusal('invalid', `${place}.type must be a media type, such as image/png.`);
  }
  const about = { name: textOf(name), type: textOf(type) };
  if (typeof text === 'string' && base64 === undefined) return { content: text, ...about };
  if (typeof base64 === 'string' && text === undefined && /^[\w+/\s-]*=?=?\n?$/.test(base64)) {
    return { content: { base64 }, ...about };
  }
  throw new Refusal('invalid', `${place} takes either text, or base64 that holds nothing but base64.`);
}

const quoted = (name: string): string => `"${name.replace(/["\r\n\\]/g, encodeURIComponent)}"`;

function part(name: string, content: Chunk, type?: string, fileName?: string): Chunk[] {
  const disposition = `form-data; name=${quoted(name)}${fileName === undefined ? '' : `; filename=${quoted(fileName)}`}`;
  return [`Content-Disposition: ${disposition}\r\n${type ? `Content-Type: ${type}\r\n` : ''}\r\n`, content];
}

function partsOf(name: string, value: unknown, schema: Schema | undefined, encoding: Body['encoding']): Chunk[][] {
  const { style, contentType } = encoding[name] ?? {};
  const stated = /^[\w.+-]+\/[\w.+-]+$/.test(contentType ?? '') ? contentType : undefined;
  if (value === null) return [];
  if (style === 'deepObject') return bracketed(name, value).map(([key, text]) => part(key, text));
  if (isJsonArray(value) && style !== 'json')
    return value.flatMap((item) => partsOf(name, item, schema?.items, encoding));
  if (schema?.properties?.base64 && schema.properties.text) {
    const file = fileOf(value, name);
    return [part(name, file.content, file.type ?? stated ?? 'application/octet-stream', file.name ?? name)];
  }
  const structured = isJsonObject(value) || isJsonArray(value);
  return [
    part(
      name,
      structured ? jsonOf(withNumbers(value, schema)) : textOfValue(value),
      structured ? 'application/json' : stated,
    ),
  ];
}

function multipart(body: Body, fields: JsonObject, schemaOf: (name: string) => Schema | undefined): Encoded {
  // It follows from the content, so the request that was approved is the one that is sent, and no content can hold it.
  const boundary = `remit-${fingerprint(fields).slice(0, 32)}`;
  const parts = Object.entries(fields).flatMap(([name, value]) => partsOf(name, value, schemaOf(name), body.encoding));
  const chunks = [...parts.flatMap((each) => [`--${boundary}\r\n`, ...each, '\r\n']), `--${boundary}--\r\n`];
  return { type: `multipart/form-data; boundary=${boundary}`, chunks };
}

/** @param style The style of every field, whatever the description says. */
export function formOf({ encoding }: Body, fields: JsonObject, style?: string): string[] {
  return Object.entries(fields).flatMap(([name, value]) => {
    const nested = [value].flat().some(isJsonObject);
    const stated = Object.hasOwn(encoding, name) ? encoding[name] : undefined;
    return pairsOf(
      name,
      value,
      style ? { style, explode: true } : (stated ?? { style: nested ? 'json' : 'form', explode: true }),
    );
  });
}

/** A call's body in the form that its operation takes, or nothing if there is none to send. */
export function encodeBody(
  body: Body,
  { properties }: ObjectSchema,
  input: JsonObject,
  style?: string,
): Encoded | undefined {
  const { from, form, mediaType: type } = body;
  if (form === 'json') {
    const value = gathered(from, objectOf(withNumbers(input, { properties })));
    return value === undefined ? undefined : { type, chunks: [jsonOf(value)] };
  }
  const value = gathered(from, input);
  if (value === undefined) return undefined;
  if (form === 'form') return { type, chunks: [formOf(body, objectOf(value), style).join('&')] };
  if (form === 'bytes') {
    const file = fileOf(value, 'body');
    return { type: file.type ?? type, chunks: [file.content] };
  }
  return multipart(body, objectOf(value), (name) =>
    typeof from === 'string'
      ? properties[from]?.properties?.[name]
      : properties[from.find((each) => each.name === name)?.key ?? ''],
  );
}
