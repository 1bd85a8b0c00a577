import { breaks, isJsonArray, isJsonObject } from '@remit/kernel';
import type { Definition, Described } from '../description/description.js';
import { definitionOf, type StoredOperation } from '../operation/operation.js';

export interface Difference {
  readonly added: string[];
  readonly changed: string[];
  readonly breaking: { readonly name: string; readonly why: string }[];
  readonly removed: string[];
}

/** The fields of a result, and of the things in it, that are no longer there. */
function lostFields(old: unknown, now: unknown, place: string, levels = 2): string[] {
  if (isJsonArray(old) && isJsonArray(now)) return lostFields(old[0], now[0], `${place}[]`, levels);
  if (levels === 0 || !isJsonObject(old) || !isJsonObject(now)) return [];
  return Object.entries(old).flatMap(([name, value]) =>
    Object.hasOwn(now, name)
      ? lostFields(value, now[name], `${place}.${name}`, levels - 1)
      : `${place}.${name} is removed`,
  );
}

/** Where each parameter goes. A rule on a parameter means nothing once it goes elsewhere. */
function placesOf({ call }: Definition): Map<string, string> {
  if (call.protocol !== 'http') return new Map();
  const fields = typeof call.body?.from === 'object' ? call.body.from : [];
  return new Map(
    [...call.parameters, ...fields].map((field) => [
      field.key,
      `${'in' in field ? String(field.in) : 'body'} ${field.name}`,
    ]),
  );
}

function breaksOf(old: StoredOperation, now: Described): string[] {
  if (old.key !== now.key) return [`it moves from ${old.key} to ${now.key}`];
  const [before, after] = [definitionOf(old), definitionOf(now)];
  const serverOf = ({ call }: Definition): string | undefined => (call.protocol === 'http' ? call.server : undefined);
  const places = placesOf(after);
  return [
    ...(serverOf(before) === serverOf(after) ? [] : ['it moves to another server']),
    ...[...placesOf(before)].flatMap(([key, place]) =>
      (places.get(key) ?? place) === place ? [] : `params.${key} is sent elsewhere`,
    ),
    ...breaks(before.input, after.input, 'params', 'input'),
    ...lostFields(before.sample.body, after.sample.body, 'body'),
  ];
}

/**
 * Sets a description's operations against those before. One that is new or broken is marked with this import's
 * number, which no level reaches until one is set again.
 */
export function compare(
  former: readonly StoredOperation[],
  named: readonly (Described & { name: string })[],
  number: number,
): { operations: StoredOperation[]; difference: Difference } {
  const left = new Map(former.map((operation) => [operation.name, operation]));
  const difference: Difference = { added: [], changed: [], breaking: [], removed: [] };
  const operations = named.map((now): StoredOperation => {
    const { name, key, effect, summary, keywords, definition } = now;
    const [facts, old] = [{ name, key, effect, summary, keywords, definition }, left.get(name)];
    left.delete(name);
    if (!old) {
      difference.added.push(name);
      return { ...facts, version: 1, since: number };
    }
    const same = old.definition === definition && old.key === key;
    const broken = same ? [] : breaksOf(old, now);
    if (broken.length > 0) {
      difference.breaking.push({ name, why: broken.slice(0, 5).join('; ') });
      return { ...facts, version: old.version + 1, since: number };
    }
    if (!same || old.summary !== summary) difference.changed.push(name);
    return { ...facts, version: old.version, since: old.since };
  });
  return { operations, difference: { ...difference, removed: [...left.keys()] } };
}
