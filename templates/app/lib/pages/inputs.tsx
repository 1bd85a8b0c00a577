import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { Env } from '../../src/env';
import { invalid } from '../errors';
import { FILE_BYTES, fileNameOf, newKey, TOO_LARGE } from '../files';
import { type Attribute, capitalized, isNullable, labelOf } from '../models/attributes';
import { type Model, modelNamed } from '../models/model';
import { Records } from '../models/records';
import { Field } from './ui';
import { titleAttribute, titleOf } from './values';

/** Past this many records, a reference is typed as an id. */
const LISTED = 1000;

const INPUTS: Record<string, object> = {
  email: { type: 'email' },
  url: { type: 'url' },
  integer: { type: 'number' },
  references: { type: 'number' },
  number: { type: 'number', step: 'any' },
  decimal: { type: 'number', step: 'any' },
  date: { type: 'date' },
};

/** A stored value as its input holds it. */
export function textOf({ type }: Attribute, value: unknown): string {
  if (value === null || value === undefined || (value === false && type === 'boolean')) return '';
  return type === 'json' ? JSON.stringify(value, null, 2) : String(value);
}

function valueIn(name: string, attribute: Attribute, text: string): unknown {
  const { type } = attribute;
  if (type === 'boolean') return text !== '';
  if (text.trim() === '') return attribute.default ?? null;
  if (type === 'integer' || type === 'number' || type === 'references') return Number(text);
  // Without the layout's script, a time comes with no zone.
  if (type === 'datetime') return /T\d\d:\d\d$/.test(text) ? `${text}:00Z` : text;
  if (type !== 'json') return text.replaceAll('\r\n', '\n');
  try {
    return JSON.parse(text);
  } catch {
    throw invalid({ [name]: 'This is not JSON' });
  }
}

/** What a form holds for these attributes. An upload is given its key here, and has still to be stored. */
export function readForm({ attributes }: Model, names: readonly string[], form: Record<string, string | File>) {
  const values: Record<string, unknown> = {};
  const uploads = new Map<string, File>();
  for (const [name, attribute] of Object.entries(attributes).filter(([name]) => names.includes(name))) {
    const given = form[name] ?? '';
    if (attribute.type !== 'file') values[name] = valueIn(name, attribute, String(given));
    else if (given instanceof File && given.name) {
      if (given.size > FILE_BYTES) throw invalid({ [name]: TOO_LARGE });
      const key = newKey(given.name);
      uploads.set(key, given);
      values[name] = key;
    } else if (form[`${name}-removed`]) values[name] = null;
  }
  return { values, uploads };
}

/** The values that an attribute can take, each with what it is called, if they are few enough to list. */
export async function choicesOf(c: Context<Env>, { options, to }: Attribute): Promise<[string, string][] | undefined> {
  if (!to) return options?.map((option) => [option, capitalized(option)]);
  const model = modelNamed(to);
  const found = await new Records(c, model).search({ sort: titleAttribute(model), page: 1, per_page: LISTED });
  return found.total_count > LISTED ? undefined : found.items.map((row) => [String(row.id), titleOf(model, row)]);
}

export const Options = ({ choices, chosen }: { choices: [string, string][]; chosen?: string }) => (
  <>
    {choices.map(([value, label]) => (
      <option value={value} selected={value === chosen}>
        {label}
      </option>
    ))}
  </>
);

async function controlOf(c: Context<Env>, name: string, attribute: Attribute, text: string): Promise<Child> {
  const { type } = attribute;
  const common = { name, required: attribute.required };
  const choices = await choicesOf(c, attribute);
  if (choices) {
    // A value that is no longer offered stays, unless it is changed on purpose.
    if (text && !choices.some(([value]) => value === text)) choices.unshift([text, text]);
    return (
      <select {...common}>
        {attribute.default === undefined && <option value="" />}
        <Options choices={choices} chosen={text} />
      </select>
    );
  }
  if (type === 'boolean') return <input type="checkbox" name={name} checked={text !== ''} />;
  if (type === 'file') return <input type="file" name={name} required={attribute.required && !text} />;
  if (type === 'datetime') return <input type="datetime-local" {...common} value={text.slice(0, 16)} data-utc={text} />;
  // A browser drops the first line break in a textarea.
  if (type === 'text' || type === 'json') return <textarea {...common}>{`\n${text}`}</textarea>;
  return <input {...common} {...INPUTS[type]} value={text} />;
}

export async function Input(props: {
  c: Context<Env>;
  name: string;
  attribute: Attribute;
  text: string;
  problem?: string;
}) {
  const { c, name, attribute, text, problem } = props;
  const kept = attribute.type === 'file' && text ? fileNameOf(text) : undefined;
  const hint = kept ? `${kept} is kept unless you choose another.` : attribute.description;
  return (
    <>
      <Field label={labelOf(name, attribute)} optional={isNullable(attribute)} hint={hint} problem={problem}>
        {await controlOf(c, name, attribute, text)}
      </Field>
      {kept && !attribute.required && (
        <Field label={`Remove ${kept}`}>
          <input type="checkbox" name={`${name}-removed`} />
        </Field>
      )}
    </>
  );
}
