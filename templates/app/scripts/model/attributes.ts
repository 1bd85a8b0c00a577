import { type Attribute, type AttributeType, isNullable, schemaOf, TYPES } from '../../lib/models/attributes';
import { literal, snakeName } from '../kit/names';
import { Problem, quote } from '../kit/problem';

const FORM =
  'Write name:type, and then any of :required, :unique, :index and :default=value, such as "title:string:required", ' +
  `"status:choice(open,closed):default=open" or "customer:references". The types are: ${Object.keys(TYPES).join(', ')}.`;

const SPEC =
  /^([^:]+):(\w+)(?:\((.*?)\))?((?::(?:required|unique|index))*)(?::default=(.*?))?((?::(?:required|unique|index))*)$/is;

const SYNONYMS = new Map<string, AttributeType>([
  ['int', 'integer'],
  ['float', 'number'],
  ['bool', 'boolean'],
  ['enum', 'choice'],
  ['timestamp', 'datetime'],
  ['reference', 'references'],
]);

/** Each record has the first three, and the others mean something to SQLite or JavaScript. */
const RESERVED = ['id', 'created_at', 'updated_at', 'rowid', 'oid', 'constructor'];

const NO_DEFAULT: readonly AttributeType[] = ['references', 'file', 'owner', 'json'];

export interface Spec {
  readonly name: string;
  readonly attribute: Attribute;
  readonly indexed: boolean;
}

export function attributeName(given: string | undefined, isReference = false): string {
  const name = snakeName('an attribute', given, 'due_date');
  if (RESERVED.includes(name)) {
    throw new Problem('taken', `${quote(name)} is reserved. Each record has id, created_at and updated_at by itself.`);
  }
  return isReference ? `${name.replace(/_id$/, '')}_id` : name;
}

export function optionsIn(list: string[]): [string, ...string[]] {
  const [first, ...others] = new Set(list.map((option) => option.trim()).filter(Boolean));
  if (first === undefined) throw new Problem('invalid', 'A choice needs options, as in "status:choice(open,closed)".');
  return [first, ...others];
}

function defaultOf(attribute: Attribute, text: string, wrong: (why: string) => Problem): Attribute['default'] {
  const { type } = attribute;
  if (NO_DEFAULT.includes(type)) throw wrong(`An attribute of the type ${type} has no default.`);
  const truth = new Map([
    ['true', true],
    ['false', false],
  ]).get(text.toLowerCase());
  const value =
    type === 'boolean' ? truth : (type === 'integer' || type === 'number') && text.trim() ? Number(text) : text;
  const { success, data } = schemaOf(attribute).safeParse(value);
  if (!success) throw wrong(`${quote(text)} is not a value that it takes.`);
  return data as Attribute['default'];
}

/** Reads a text such as "title:string:required". */
export function specOf(text: string): Spec {
  const wrong = (why: string): Problem => new Problem('invalid', `${quote(text)} is not an attribute. ${why} ${FORM}`);
  const [, given, typeName = '', detail, before = '', fallback, after = ''] = SPEC.exec(text.trim()) ?? [];
  if (given === undefined) throw wrong('Its form is wrong.');
  const type = SYNONYMS.get(typeName.toLowerCase()) ?? (typeName.toLowerCase() as AttributeType);
  if (!Object.hasOwn(TYPES, type)) throw wrong(`There is no type ${quote(typeName)}.`);
  if (detail !== undefined && type !== 'choice' && type !== 'references') throw wrong(`${type} takes no brackets.`);
  const flags = `${before}${after}`.toLowerCase().split(':');
  if (type === 'owner' && flags.includes('required'))
    throw wrong('An owner is set by itself, and a stranger has none.');

  const name = attributeName(given, type === 'references');
  const attribute: Attribute = {
    type,
    ...(type === 'choice' && { options: optionsIn(detail?.split(/[,|]/) ?? []) }),
    ...(type === 'references' && { to: detail ?? name.replace(/_id$/, '') }),
    ...(flags.includes('required') && type !== 'boolean' && { required: true }),
    ...(flags.includes('unique') && { unique: true }),
  };
  const value = fallback ?? (type === 'boolean' ? 'false' : undefined);
  return {
    name,
    attribute: value === undefined ? attribute : { ...attribute, default: defaultOf(attribute, value, wrong) },
    indexed: !attribute.unique && (flags.includes('index') || type === 'references' || type === 'owner'),
  };
}

export const sourceOf = ({ name, attribute }: Spec): string => `${name}: ${literal(attribute)}`;

const SQL_TYPES: Partial<Record<AttributeType, string>> = {
  integer: 'INTEGER',
  boolean: 'INTEGER',
  references: 'INTEGER',
  number: 'REAL',
};

/** @param target The table that it refers to, if it does. */
export function columnOf({ name, attribute }: Spec, target?: string): string {
  const { type, default: value } = attribute;
  const fallback = typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : Number(value);
  return [
    `"${name}" ${SQL_TYPES[type] ?? 'TEXT'}`,
    ...(isNullable(attribute) ? [] : ['NOT NULL']),
    ...(value === undefined ? [] : [`DEFAULT ${fallback}`]),
    ...(target ? [`REFERENCES "${target}" ("id")`] : []),
  ].join(' ');
}

export interface Index {
  readonly names: readonly string[];
  readonly unique?: boolean;
}

export const indexName = (table: string, { names, unique }: Index): string =>
  `${table}_${unique ? 'unique' : 'by'}_${names.join('_and_')}`;

export const createIndex = (table: string, index: Index): string =>
  `CREATE ${index.unique ? 'UNIQUE ' : ''}INDEX "${indexName(table, index)}" ON "${table}" ("${index.names.join('", "')}")`;
