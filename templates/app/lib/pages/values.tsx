import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { Env } from '../../src/env';
import { fileNameOf } from '../files';
import { capitalized } from '../models/attributes';
import { type Model, modelNamed } from '../models/model';
import { Records, type Row } from '../models/records';
import { Badge, Time } from './ui';

/** The attribute that says which record is which. */
export const titleAttribute = ({ attributes }: Model): string | undefined =>
  Object.entries(attributes).find(([, { type }]) => type === 'string' || type === 'email')?.[0];

export const titleOf = (model: Model, row: Row, name = titleAttribute(model)): string =>
  String((name && row[name]) || `${capitalized(model.name)} ${row.id}`);

const grouped = (number: unknown): string =>
  String(number).replace(/^-?\d{5,}|^-?\d{4}(?=\.)/, (whole) => BigInt(whole).toLocaleString('en'));

/** Returns how to show these records' values. It looks up, all at once, the records that they refer to. */
export async function valuesOf(c: Context<Env>, model: Model, rows: Row[], names: readonly string[], href: string) {
  const titles = new Map<string, string>();
  for (const name of names) {
    const to = model.attributes[name]?.to;
    if (!to) continue;
    const ids = new Set(rows.map((row) => row[name]).filter((id) => typeof id === 'number'));
    for (const other of await new Records(c, modelNamed(to)).withIds([...ids])) {
      titles.set(`${to} ${other.id}`, titleOf(modelNamed(to), other));
    }
  }

  return (row: Row, name: string): Child => {
    const [value, { type, options = [], to } = { type: 'datetime' }] = [row[name], model.attributes[name]];
    if (value === null || value === '') return <span class="muted">–</span>;
    const text = String(value);
    switch (type) {
      case 'boolean':
        return value ? 'Yes' : 'No';
      case 'choice':
        return <Badge tone={Math.max(0, [...options].indexOf(text))}>{capitalized(text)}</Badge>;
      case 'references':
        return titles.get(`${to} ${text}`) ?? `#${text}`;
      case 'integer':
      case 'number':
      case 'decimal':
        return <span class="number">{grouped(value)}</span>;
      case 'date':
        return new Date(text).toLocaleDateString('en', { dateStyle: 'medium', timeZone: 'UTC' });
      case 'datetime':
        return <Time at={text} />;
      case 'file':
        return <a href={`${href}/${row.id}/files/${name}`}>{fileNameOf(text)}</a>;
      case 'url':
        // SQL can store what the model would refuse.
        return /^https?:/i.test(text) ? (
          <a href={text} rel="noreferrer nofollow">
            {text}
          </a>
        ) : (
          text
        );
      case 'json':
        return <code>{JSON.stringify(value, null, 2)}</code>;
      default:
        return text;
    }
  };
}
