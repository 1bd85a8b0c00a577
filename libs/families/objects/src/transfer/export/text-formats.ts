import { stringify } from 'csv-stringify/sync';
import type { Field } from '../../dimension/dimension.js';
import { guarded } from '../files/formula-guard.js';
import type { Extract } from './extract.js';

export const textOfValue = (value: unknown, { type }: Field): string =>
  typeof value === 'string' && type !== 'json' ? value : JSON.stringify(value);

function cellOf(value: unknown, field: Field): string | null {
  if (value === null || value === undefined) return null;
  const text = textOfValue(value, field);
  return field.type === 'integer' || field.type === 'decimal' ? text : guarded(text);
}

export async function* delimited(extract: Extract, delimiter: string): AsyncIterable<string> {
  const { fields } = extract;
  // Quoting the other delimiters keeps a spreadsheet that expects one of them from splitting off a formula.
  const options = { delimiter, record_delimiter: 'windows', quoted_match: /^\s|\s$|[,;\t\r\n]/ };
  // Without the byte-order mark Excel does not read UTF-8.
  yield stringify([fields.map(({ name }) => name)], { ...options, bom: true });
  for await (const rows of extract.pages()) {
    yield stringify(
      rows.map((row) => fields.map((field) => cellOf(row[field.column], field))),
      options,
    );
  }
}

export async function* jsonLines(extract: Extract): AsyncIterable<string> {
  for await (const rows of extract.pages()) {
    const objects = rows.map((row) =>
      Object.fromEntries(extract.fields.map(({ name, column }) => [name, row[column] ?? null])),
    );
    yield objects.map((object) => `${JSON.stringify(object)}\n`).join('');
  }
}
