import { quote, Refusal } from '@remit/kernel';
import { Joins, type Named, type ObjectModel, type Reach, type Source } from '@remit/objects';
import { choices } from './model.js';

/** What a solution is built on, and all that an edit needs besides the model. */
export interface World {
  readonly reach: Reach;
  readonly groups: readonly Named[];
  isOperation(tool: string): boolean;
}

export function objectIn(reach: Reach, name: string): ObjectModel {
  const object = reach.object(name);
  if (object) return object;
  const known = reach.objects.map((other) => other.name);
  throw new Refusal('not_found', `There is no object ${quote(name)}.${choices(name, known)}`);
}

export const sourceIn = (reach: Reach, name: string): Source => reach.view(name) ?? objectIn(reach, name);

export const joinsFrom = (reach: Reach, source: Source): Joins => new Joins(source, (id) => reach.target(id));

/** A group's id, from its id or its name. */
export function groupIn({ groups }: Pick<World, 'groups'>, given: string): string {
  const wanted = given.toLowerCase();
  const group = groups.find(({ id }) => id === wanted) ?? groups.find(({ name }) => name.toLowerCase() === wanted);
  if (group) return group.id;
  const known = groups.map(({ name }) => name);
  throw new Refusal('not_found', `There is no group ${quote(given)}.${choices(given, known)}`);
}
