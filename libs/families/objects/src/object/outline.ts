import type { Group } from '@remit/identity';
import { renameFilter, type JsonObject } from '@remit/kernel';
import type { StoredDimension } from '../dimension/dimension.js';
import type { DimensionFields } from '../dimension/dimension.shapes.js';
import type { GroupPermissions } from '../permission/permission.shapes.js';
import type { ObjectDefinition } from './object.entity.js';

export type Named = Pick<ObjectDefinition, 'id' | 'name'>;

/** What history keeps of a definition. */
export type ObjectState = Pick<
  ObjectDefinition,
  'name' | 'label' | 'description' | 'dimensions' | 'permits' | 'stewards'
>;

export const nameOf = (id: string, among: readonly Named[]): string =>
  among.find((other) => other.id === id)?.name ?? id;

/** @param objects The objects that the caller may know of. */
export function fieldsOf(stored: StoredDimension, objects: readonly Named[]): DimensionFields {
  const { name, type, description, required, unique, indexed, options, targetId } = stored;
  const target = targetId && objects.find(({ id }) => id === targetId)?.name;
  return { name, type, description, required, unique, indexed, options, target };
}

export function permissionsOf({ dimensions, permits }: ObjectState, groups: readonly Group[]): GroupPermissions[] {
  const names = new Map(dimensions.filter(({ removed }) => !removed).map(({ id, name }) => [`d${id}`, name]));
  const named = (columns: readonly string[]): string[] => columns.flatMap((column) => names.get(column) ?? []);
  return permits.map(({ groupId, operations, rows, hidden, readOnly }) => ({
    ...{ group: nameOf(groupId, groups), operations },
    rows: rows && renameFilter(rows, (column) => names.get(column) ?? column),
    ...{ hidden: named(hidden), read_only: named(readOnly) },
  }));
}

const sentence = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('; ');

function dimensionInWords({ type, description, required, unique, indexed, options, target }: DimensionFields): string {
  const kind = options ? `choice of ${options.join(', ')}` : target ? `reference to ${target}` : type;
  return sentence(kind, required && 'required', unique ? 'unique' : indexed && 'indexed', description);
}

const permissionsInWords = ({ operations, rows, hidden = [], read_only = [] }: GroupPermissions): string =>
  sentence(
    operations.join(', '),
    rows ? `rows where ${JSON.stringify(rows)}` : 'all rows',
    hidden.length > 0 && `hidden: ${hidden.join(', ')}`,
    read_only.length > 0 && `read-only: ${read_only.join(', ')}`,
  );

/** A definition as fields that a person can compare. No dimension's name starts with a bracket. */
export function outline(state: ObjectState, objects: readonly Named[], groups: readonly Group[]): JsonObject {
  const live = state.dimensions.filter(({ removed }) => !removed);
  const entries: (readonly [string, string | null])[] = [
    ['(name)', state.name],
    ['(label)', state.label],
    ['(description)', state.description],
    ['(stewards)', state.stewards && nameOf(state.stewards, groups)],
    ...live.map((stored) => [stored.name, dimensionInWords(fieldsOf(stored, objects))] as const),
    ...permissionsOf(state, groups).map((of) => [`(group ${of.group})`, permissionsInWords(of)] as const),
  ];
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}
