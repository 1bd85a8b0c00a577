import { textOf } from '../parts/value';
import type { Column } from './place';

export const isNumeric = ({ type }: Column): boolean => type === 'integer' || type === 'decimal';

export const COLORS = ['blue', 'violet', 'teal', 'orange', 'cyan', 'pink', 'lime', 'indigo', 'yellow', 'gray'];

const MEANINGS: readonly (readonly [RegExp, string])[] = [
  [/^(won|approved|done|paid|active|complete|completed|resolved|yes)$/i, 'teal'],
  [/^(lost|rejected|failed|overdue|blocked|cancell?ed|urgent)$/i, 'red'],
  [/^(pending|waiting|on hold|in review)$/i, 'orange'],
];

/** An option keeps its colour everywhere, and one that plainly means good or bad does not get the other's. */
export function colorOf({ options = [] }: Column, option: string): string {
  return (
    MEANINGS.find(([words]) => words.test(option))?.[1] ?? COLORS[options.indexOf(option) % COLORS.length] ?? 'gray'
  );
}

export function formatNumber(
  { format }: Column,
  value: unknown,
  currency: string,
  options?: Intl.NumberFormatOptions,
): string {
  const style: Intl.NumberFormatOptions =
    format === 'money'
      ? { style: 'currency', currency }
      : { maximumFractionDigits: 20, ...(format === 'percent' && { style: 'unit', unit: 'percent' }) };
  // Given as text, a decimal keeps every digit.
  return new Intl.NumberFormat(undefined, { ...style, ...options }).format(textOf(value) as Intl.StringNumericLiteral);
}

function formatDay({ name }: Column, day: string): string {
  const period = /:(month|quarter|year)$/.exec(name)?.[1];
  const date = new Date(day);
  if (period === 'quarter') return `Q${Math.floor(date.getUTCMonth() / 3) + 1} ${date.getUTCFullYear()}`;
  const parts = {
    year: 'numeric',
    month: period === 'year' ? undefined : 'short',
    day: period ? undefined : 'numeric',
  } as const;
  return date.toLocaleDateString(undefined, { ...parts, timeZone: 'UTC' });
}

/** A value as people read it. */
export function formatted(column: Column, value: unknown, currency: string): string {
  if (value === null || value === undefined) return '—';
  const text = textOf(value);
  if (isNumeric(column)) return formatNumber(column, value, currency);
  if (column.type === 'boolean') return value === true ? 'Yes' : 'No';
  if (column.type === 'date') return formatDay(column, text);
  return column.type === 'datetime'
    ? new Date(text).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
    : text;
}

export function humanized(name: string): string {
  const words = name.replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}
