// Real descriptions break their own format, so each value is taken for what it should be, or else as absent.
import type { JsonObject } from '@remit/kernel';

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

export const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' || typeof value === 'number' ? String(value) || undefined : undefined;

export const textsOf = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : listOf(value).filter((item) => typeof item === 'string');

/** Markdown or HTML as one line of plain text, of at most this length, and cut at a sentence's end if there is one. */
export function plain(value: unknown, length: number): string {
  if (value === undefined) return '';
  const text = (textOf(value) ?? '')
    .slice(0, length * 4)
    .replace(/<\/?(?:p|br|li|ul|ol|div|h\d)\b[^<>]*>/g, ' ')
    .replace(/<\/?(?:a|b|i|em|strong|code|span)\b[^<>]*>/g, '')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  if (text.length <= length) return text.toWellFormed();
  const end = text.lastIndexOf('. ', length - 1);
  return (end > length / 4 ? text.slice(0, end + 1) : `${text.slice(0, length - 1)}…`).toWellFormed();
}
