import { hash } from 'node:crypto';
import { isInteger, isSafeNumber, parse } from 'lossless-json';
import { stringify } from 'safe-stable-stringify';
import { LIMITS } from './limits.js';
import { Refusal } from './refusal.js';
import { clip } from './wording.js';

export type JsonObject = Readonly<Record<string, unknown>>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isJsonArray(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

// Matches wherever a number might not survive as a double. A match inside a string only costs time.
const LONG_NUMBER = /[:,[]\s*-?(?:[\d.]{16}|[\d.]+[eE])/;

function numberOrDigits(digits: string): number | string {
  const exact = isInteger(digits) ? Number.isSafeInteger(Number(digits)) : isSafeNumber(digits);
  return exact ? Number(digits) : digits;
}

/** Parses JSON. A number that a double would round arrives as the string of its digits. */
export function parseJson(text: string, place: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Refusal('invalid', `${place} is not valid JSON: ${clip(String(error), 200).toWellFormed()}.`);
  }
  if (!LONG_NUMBER.test(text)) return value;
  checkStorable(value);
  return parse(text, null, { parseNumber: numberOrDigits, onDuplicateKey: ({ newValue }) => newValue });
}

function faultOfText(text: string): string | undefined {
  if (text.includes('\0')) return 'a NUL character (U+0000), which cannot be stored';
  return text.isWellFormed() ? undefined : 'half of a UTF-16 surrogate pair, which is not text';
}

function findFault(value: unknown, depth: number): { path: string; fault: string } | undefined {
  if (typeof value === 'string') {
    const fault = faultOfText(value);
    return fault === undefined ? undefined : { path: '', fault };
  }
  if (typeof value !== 'object' || value === null) return undefined;
  if (depth > LIMITS.jsonDepth) {
    throw new Refusal(
      'too_large',
      `The parameters are nested more than ${LIMITS.jsonDepth} levels deep. Flatten them.`,
    );
  }
  if (isJsonArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const found = findFault(value[index], depth + 1);
      if (found) return { ...found, path: `[${index}]${found.path}` };
    }
  } else if (isJsonObject(value)) {
    for (const key in value) {
      const fault = key === '__proto__' ? 'the reserved name __proto__' : faultOfText(key);
      if (fault !== undefined) return { path: '', fault: `a key with ${fault}` };
      const found = findFault(value[key], depth + 1);
      if (found) return { ...found, path: `.${key}${found.path}` };
    }
  }
  return undefined;
}

/** Refuses what PostgreSQL could not keep unchanged, and nesting past the limit. */
export function checkStorable(value: unknown): void {
  const found = findFault(value, 1);
  if (!found) return;
  const place = clip(found.path.replace(/^\./, ''), 200) || 'The input';
  throw new Refusal('invalid', `${place} contains ${found.fault}. Remove it.`);
}

/** A digest that is the same for equal values, whatever the order of their keys. */
export function fingerprint(value: object): string {
  return hash('sha256', stringify(value), 'base64url');
}
