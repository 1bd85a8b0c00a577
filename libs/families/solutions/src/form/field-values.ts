import { createContext, Script } from 'node:vm';
import { Field, type Source } from '@remit/objects';
import { FITS } from './field-types.js';
import type { Form, FormField } from './form.shapes.js';

const PATTERN_MS = 500;

/** A form's field as something to parse and to filter by. A text dimension takes whatever its field allows. */
export function typed(form: Form, field: FormField, object: Source | undefined): Field {
  const dimension = field.dimension === undefined ? undefined : object?.find(field.dimension);
  const type = dimension && dimension.type !== 'text' ? dimension.type : FITS[field.type][0];
  return new Field(field.name, `f${form.fields.indexOf(field)}`, type, false, field.options ?? dimension?.options);
}

/** A default is text, whatever its field's type. */
export const fromDefault = ({ type }: Field, value: unknown): unknown =>
  type === 'boolean' && (value === 'true' || value === 'false') ? value === 'true' : value;

export const wholly = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`, 'su');

let matcher: { script: Script; context: object } | undefined;

/** An author's pattern can backtrack without end, and only a script can be given a time limit. */
export function matchesPattern(pattern: string, text: string): boolean {
  matcher ??= { script: new Script('pattern.test(text)'), context: createContext() };
  try {
    const context = Object.assign(matcher.context, { pattern: wholly(pattern), text });
    return matcher.script.runInContext(context, { timeout: PATTERN_MS }) === true;
  } catch {
    return false;
  }
}
