// An edit form carries what it showed, so that saving it never undoes what someone else has changed since.
import { invalid } from '../errors';
import type { Row } from '../models/records';
import { textOf } from './inputs';
import type { ModelView } from './model-view';

export type Typed = Record<string, string | File>;

/** The name of the hidden input. */
export const OPENED = 'as-opened';

/** Each field's text in the form of this record. */
export const textsOf = ({ model, fields }: ModelView, row?: Row): Record<string, string> =>
  Object.fromEntries(
    Object.entries(model.attributes)
      .filter(([name]) => fields.includes(name))
      .map(([name, attribute]) => [name, textOf(attribute, row ? row[name] : attribute.default)]),
  );

/** A post that does not say what it showed counts as made just now. */
const openedIn = (view: ModelView, row: Row, typed: Typed): Record<string, string> =>
  OPENED in typed ? Object.fromEntries(new URLSearchParams(String(typed[OPENED]))) : textsOf(view, row);

/** Browsers send line breaks in their own way, and drop them from an input of one line. */
function spelt(type: string | undefined, text: string | File = ''): string {
  if (type === 'boolean') return String(text !== '');
  return String(text).replace(/\r\n?|\n/g, type === 'text' || type === 'json' ? '\n' : '');
}

/** The fields in which the person has typed, and all that hold a file. */
export function editedIn(view: ModelView, row: Row, typed: Typed): string[] {
  const opened = openedIn(view, row, typed);
  return view.fields.filter((name) => {
    const type = view.model.attributes[name]?.type;
    return type === 'file' || (name in opened && spelt(type, typed[name]) !== spelt(type, opened[name]));
  });
}

/** Refuses to overwrite a value that the person has not seen. */
export function checkSeen(view: ModelView, row: Row, typed: Typed, names: string[]): void {
  const [opened, now] = [openedIn(view, row, typed), textsOf(view, row)];
  const problems = names
    .filter((name) => opened[name] !== now[name] && typed[name] !== now[name])
    .map((name) => [name, `Someone has changed this to "${now[name]?.slice(0, 200)}". Save again to replace that`]);
  if (problems.length > 0) throw invalid(Object.fromEntries(problems), 409);
}
