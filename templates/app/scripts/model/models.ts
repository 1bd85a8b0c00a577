import pluralize from 'pluralize';
import { wordsOf } from '../../lib/models/attributes';
import { isOwned, type Model } from '../../lib/models/model';
import type { Namespace } from '../../lib/namespace';
import { read } from '../kit/files';
import { snakeName } from '../kit/names';
import { Problem, quote } from '../kit/problem';
import { Thing } from '../kit/things';

export interface Opened {
  readonly file: Thing;
  readonly model: Model;
}

/** A model by its name or its plural. */
export async function openModel(name: string): Promise<Opened> {
  const file = Thing.named('model', name, pluralize.singular(name));
  return { file, model: await file.load<Model>() };
}

/** The attribute of this name. A reference may be named without its _id. */
export function known({ name, attributes }: Model, given: string): string {
  const typed = snakeName('an attribute', given, 'due_date');
  const found = [typed, `${typed}_id`].find((candidate) => Object.hasOwn(attributes, candidate));
  if (found) return found;
  throw new Problem(
    'not_found',
    `${name} has no attribute ${quote(given)}. It has: ${Object.keys(attributes).join(', ')}.`,
  );
}

/** The pages that were scaffolded for a model. */
export const pagesOf = (model: Thing): Thing[] =>
  Thing.all('page').filter((page) => read(page.path).includes('modelPages') && page.text('model') === model.name);

export const isInternal = ({ signIn }: Namespace): boolean => signIn.every(({ name }) => name === 'workspace');

/** Who reaches a model's records in a namespace, in a sentence. */
export function exposure(model: Pick<Model, 'plural' | 'attributes'>, namespace: Namespace): string {
  const records = wordsOf(model.plural);
  if (isInternal(namespace)) return 'Members of the workspace reach it.';
  if (isOwned(model)) return `Those from outside the workspace reach only the ${records} that they create.`;
  const hint = 'An attribute of the type owner keeps each to their own.';
  if (namespace.signIn.some(({ name }) => name === 'none')) return `Anyone who reaches the app reads all ${records}.`;
  return `Whoever signs in to ${namespace.name} reads and changes all ${records}. ${hint}`;
}
