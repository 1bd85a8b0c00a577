import { integerOrDigits } from '@remit/database';
import { isDate, isId, isJsonObject, parseInstant, type Operator } from '@remit/kernel';
import { isEmail } from 'class-validator';

export interface TypeRules {
  readonly sqlType: string;
  readonly operators: readonly Operator[];
  /** What a value must be, to finish the sentence "… must be". */
  readonly form: string;
  /** The value exactly as it will read back, or nothing if it is not of this type. */
  readonly parse: (value: unknown, options: readonly string[]) => unknown;
}

const EQUALITY = ['eq', 'ne', 'in', 'is_null'] as const;
const ORDER = [...EQUALITY, 'gt', 'gte', 'lt', 'lte'] as const;
const TEXT = [...ORDER, 'contains', 'starts_with'] as const;

const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i;
const DECIMAL_LENGTH = 1000;

/** Digits are moved and never computed with, so none is lost. Trailing zeros stay, as they do in PostgreSQL. */
function parseDecimal(value: unknown): string | undefined {
  if (typeof value !== 'number' && typeof value !== 'string') return undefined;
  const text = String(value).trim();
  const [, sign, whole = '', fraction = '', exponent = '0'] =
    (text.length <= DECIMAL_LENGTH && DECIMAL.exec(text)) || [];
  if (whole + fraction === '') return undefined;
  const point = whole.length + Number(exponent);
  const digits = '0'.repeat(Math.max(-point, 0)) + (whole + fraction).padEnd(point, '0');
  const after = digits.slice(Math.max(point, 0));
  const before = digits.slice(0, Math.max(point, 0)).replace(/^0+/, '') || '0';
  return `${sign === '-' && /[1-9]/.test(digits) ? '-' : ''}${before}${after && `.${after}`}`;
}

function parseInteger(value: unknown): number | string | undefined {
  // Adding zero turns -0 into 0. A larger number than this has been rounded before it reached us.
  if (typeof value === 'number') return Number.isSafeInteger(value) ? value + 0 : undefined;
  if (typeof value !== 'string' || !/^\s*[+-]?\d{1,30}\s*$/.test(value)) return undefined;
  const integer = BigInt(value);
  return BigInt.asIntN(64, integer) === integer ? integerOrDigits(String(integer)) : undefined;
}

function parseChoice(text: string, options: readonly string[]): string | undefined {
  const folded = text.trim().toLowerCase();
  return options.includes(text) ? text : options.find((option) => option.toLowerCase() === folded);
}

/** A record as a search returns it also stands for its id. */
function parseReference(value: unknown): string | undefined {
  const isRecord = isJsonObject(value) && Object.keys(value).every((key) => ['id', 'version', 'values'].includes(key));
  const id = isRecord ? value.id : value;
  return typeof id === 'string' && isId(id) ? id.toLowerCase() : undefined;
}

const fromText =
  (parse: (text: string, options: readonly string[]) => unknown): TypeRules['parse'] =>
  (value, options) =>
    typeof value === 'string' ? parse(value, options) : undefined;

const textThat = (holds: (text: string) => boolean): TypeRules['parse'] =>
  fromText((text) => (holds(text) ? text : undefined));

export const TYPES = {
  text: { sqlType: 'text', operators: TEXT, form: 'text', parse: textThat(() => true) },
  integer: {
    sqlType: 'bigint',
    operators: ORDER,
    form: 'a whole number within 64 bits, as a string if it is past 2^53',
    parse: parseInteger,
  },
  decimal: { sqlType: 'numeric', operators: ORDER, form: 'a number such as "1234.50"', parse: parseDecimal },
  boolean: {
    sqlType: 'boolean',
    operators: EQUALITY,
    form: 'true or false',
    parse: (value) => (typeof value === 'boolean' ? value : undefined),
  },
  date: { sqlType: 'date', operators: ORDER, form: 'a day such as "2027-01-31"', parse: textThat(isDate) },
  datetime: {
    sqlType: 'timestamptz',
    operators: ORDER,
    form: 'a time with its zone, such as "2027-01-31T09:30:00Z"',
    parse: fromText(parseInstant),
  },
  choice: {
    sqlType: 'text',
    operators: [...EQUALITY, 'contains', 'starts_with'],
    form: 'one of its options',
    parse: fromText(parseChoice),
  },
  email: { sqlType: 'text', operators: TEXT, form: 'an email address', parse: textThat((text) => isEmail(text)) },
  url: {
    sqlType: 'text',
    operators: TEXT,
    form: 'an http or https address',
    parse: textThat((text) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text)),
  },
  json: { sqlType: 'jsonb', operators: ['is_null'], form: 'JSON', parse: (value) => value },
  reference: { sqlType: 'uuid', operators: EQUALITY, form: "a record's id", parse: parseReference },
} as const satisfies Record<string, TypeRules>;

export type DimensionType = keyof typeof TYPES;

export const DIMENSION_TYPES = Object.keys(TYPES);
