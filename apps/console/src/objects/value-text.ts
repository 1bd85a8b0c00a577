import { isSafeNumber, parse } from 'lossless-json';
import { localInput } from '../parts/local-time';
import type { Dimension } from './object';

/** A value as its field holds it while it is edited. Numbers stay text, so that no digit is lost. */
export function toText({ type }: Dimension, value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value !== 'string' || type === 'json') return JSON.stringify(value);
  return type === 'datetime' ? localInput(value) : value;
}

/** Reads JSON as the server does: a number that a double would round stays the string of its digits. */
export function readJson(text: string): { value: unknown } | undefined {
  try {
    return { value: parse(text, null, (digits) => (isSafeNumber(digits) ? Number(digits) : digits)) };
  } catch {
    return undefined;
  }
}

export const faultOf = ({ type }: Dimension, text: string): string | undefined =>
  type === 'json' && text !== '' && !readJson(text) ? 'This is not valid JSON.' : undefined;

export function fromText({ type }: Dimension, text: string): unknown {
  if (text === '') return null;
  if (type === 'json') return readJson(text)?.value;
  if (type === 'boolean') return text === 'true';
  return type === 'datetime' ? new Date(text).toISOString() : text;
}
