import type { Output } from '../api/client';
import type { Dimension } from '../objects/object';
import { fromText, toText } from '../objects/value-text';

export type Form = Output<'runtime_form'>;
export type Field = Form['sections'][number]['fields'][number];

/** Each field's value as its control holds it. */
export type Texts = Readonly<Record<string, string>>;

const TYPES: Partial<Record<Field['type'], Dimension['type']>> = {
  checkbox: 'boolean',
  datetime: 'datetime',
  json: 'json',
};

export const dimensionOf = ({ name, type }: Field): Dimension => ({ name, type: TYPES[type] ?? 'text' });

export const fieldsOf = ({ sections }: Form): Field[] => sections.flatMap(({ fields }) => fields);

export const initialText = (field: Field): string => toText(dimensionOf(field), field.initial);

/** What the person has changed in these fields. The server knows the rest, to the last digit. */
export function inputOf(fields: readonly Field[], texts: Texts): Record<string, unknown> {
  const changed = fields.filter((field) => texts[field.name] !== initialText(field));
  return Object.fromEntries(
    changed.map((field) => [field.name, fromText(dimensionOf(field), texts[field.name] ?? '')]),
  );
}
