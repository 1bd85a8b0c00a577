import {
  Doc,
  FieldChange,
  fieldChanges,
  IsListOf,
  IsOneOf,
  isJsonArray,
  isJsonObject,
  ACTIONS,
  type Action,
} from '@remit/kernel';
import { nameOf, type Named } from '@remit/objects';
import { KINDS, type Difference, type Kind, type Part } from './model.js';
import { Text } from './options.js';

export class PartChange {
  @Doc('What happens to it; archive is its removal.') @IsOneOf(ACTIONS) readonly action!: Action;
  @Doc('The kind of part.') @IsOneOf(KINDS) readonly kind!: Kind;
  @Text('Its name.') readonly name!: string;
  @Doc('What differs, in words.') @IsListOf(FieldChange) readonly fields!: readonly FieldChange[];
}

type Lines = Record<string, string>;

/** The lists whose items get a line each, and what to call one. */
const ITEMS: Partial<Record<string, string>> = {
  ...{ sections: 'section', fields: 'field', components: 'component', steps: 'step' },
};

const spaced = (key: string): string => key.replaceAll('_', ' ');

const given = (of: object): [string, unknown][] =>
  Object.entries(of)
    .filter(([key, value]) => value !== undefined && key !== 'kind' && key !== 'name')
    .sort(([a], [b]) => Number(b === 'type') - Number(a === 'type') || (a < b ? -1 : 1));

function valueInWords(key: string, value: unknown, groups: readonly Named[]): string {
  if (isJsonArray(value))
    return value.map((item) => valueInWords(key, item, groups)).join(key === 'items' ? '\n' : ', ');
  if (typeof value === 'string') return key === 'group' || key === 'groups' ? nameOf(value, groups) : value;
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return isJsonObject(value) && key === 'items' ? inWords(value, groups) : JSON.stringify(value);
}

/** A field, step or component in one line, such as "money; dimension: amount; required". */
export function inWords(item: object, groups: readonly Named[]): string {
  const phrase = ([key, value]: [string, unknown]): string =>
    key === 'type'
      ? String(value)
      : value === true
        ? spaced(key)
        : `${spaced(key)}: ${valueInWords(key, value, groups)}`;
  return given(item).map(phrase).join('; ');
}

/** All that a part says, as lines that a person can compare. */
export function outline(part: object | undefined, groups: readonly Named[]): Lines {
  const lines: Lines = {};
  for (const [key, value] of given(part ?? {})) {
    const noun = ITEMS[key];
    if (noun === undefined || !isJsonArray(value)) {
      lines[spaced(key)] = valueInWords(key, value, groups);
      continue;
    }
    const items = value.filter(isJsonObject);
    if (items.length > 1) lines[`order of ${key}`] = items.map(({ name }) => String(name)).join(', ');
    for (const item of items) lines[`${noun} ${String(item.name)}`] = inWords(item, groups);
  }
  return lines;
}

/** A changed line without the phrases that stay. */
function narrowed(change: FieldChange): FieldChange {
  if (typeof change.before !== 'string' || typeof change.after !== 'string') return change;
  const [before, after] = [change.before.split('; '), change.after.split('; ')];
  const only = (these: string[], those: string[]): string =>
    these.filter((phrase) => !those.includes(phrase)).join('; ');
  const [gone, come] = [only(before, after), only(after, before)];
  return gone + come === '' ? change : { name: change.name, before: gone || null, after: come || `without ${gone}` };
}

/** The differences that amount to something, part by part. */
export function changesOf(differences: readonly Difference[], groups: readonly Named[]): PartChange[] {
  const rank = ({ kind }: PartChange): number => KINDS.indexOf(kind);
  return differences
    .flatMap(({ before, after }): PartChange[] => {
      const part = after ?? before;
      const fields = fieldChanges(outline(before, groups), outline(after, groups)).map(narrowed);
      if (!part || (before && after && fields.length === 0)) return [];
      return [{ action: !before ? 'create' : after ? 'update' : 'archive', kind: part.kind, name: part.name, fields }];
    })
    .sort((a, b) => rank(a) - rank(b) || (a.name < b.name ? -1 : 1));
}

/** Many parts as the fields of one thing, which is how a version's diff shows a solution. */
export function flatOutline(parts: readonly (Part | undefined)[], groups: readonly Named[]): Lines {
  const lines: Lines = {};
  for (const part of parts) {
    if (!part) continue;
    const title = `${part.kind} ${part.name}`;
    lines[title] = part.kind;
    for (const [name, line] of Object.entries(outline(part, groups))) lines[`${title}: ${name}`] = line;
  }
  return lines;
}
