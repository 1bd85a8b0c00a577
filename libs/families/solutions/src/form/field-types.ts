import type { DimensionType } from '@remit/objects';

const NUMBERS = ['decimal', 'integer'] as const;

/** The types of dimension that each type of field can be wired to. The first is that of an unwired field's value. */
export const FITS = {
  text: ['text', 'email', 'url'],
  textarea: ['text'],
  email: ['email', 'text'],
  url: ['url', 'text'],
  number: NUMBERS,
  money: NUMBERS,
  percent: NUMBERS,
  checkbox: ['boolean'],
  date: ['date'],
  datetime: ['datetime'],
  select: ['choice', 'text'],
  radio: ['choice', 'text'],
  lookup: ['reference'],
  json: ['json'],
} as const satisfies Record<string, readonly DimensionType[]>;

export type FieldType = keyof typeof FITS;

export const FIELD_TYPES = Object.keys(FITS) as FieldType[];

export const USUAL_FIELD: Record<DimensionType, FieldType> = {
  ...{ text: 'text', email: 'email', url: 'url', integer: 'number', decimal: 'number', boolean: 'checkbox' },
  ...{ date: 'date', datetime: 'datetime', choice: 'select', reference: 'lookup', json: 'json' },
};

export const fits = (field: FieldType, dimension: DimensionType): boolean =>
  FITS[field].some((type) => type === dimension);
