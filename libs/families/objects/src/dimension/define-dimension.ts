import { CONNECTIVES, didYouMean, LIMITS, quote, Refusal } from '@remit/kernel';
import type { StoredDimension } from './dimension.js';
import type { DimensionFields } from './dimension.shapes.js';

const NAME = /^\p{L}(?:[\p{L}\p{M}\p{N}_ -]*[\p{L}\p{M}\p{N}_])?$/u;
const RESERVED: readonly string[] = ['id', ...CONNECTIVES];

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** A name of an object or a dimension, in the one Unicode form in which names are kept and compared. */
export function checkedName(given: string): string {
  const name = given.normalize();
  if (NAME.test(name)) return name;
  throw new Refusal(
    'invalid',
    `The name ${quote(given)} must start with a letter, and go on with letters, digits, spaces, _ or -.`,
  );
}

/** The names that a thing will have had, once it has this one. */
export const formerNames = (old: { name: string; formerly?: readonly string[] }, name: string): string[] =>
  [...new Set([...(old.formerly ?? []), old.name])].filter((former) => former !== name);

function faultOf({ name, type, options, target, unique, indexed }: DimensionFields): string | undefined {
  if (RESERVED.includes(name.toLowerCase()))
    return `has a name that filters use. Call it, say, ${quote(`${name}_value`)}.`;
  if (type === 'choice' && !options?.length) return 'is a choice, so it needs options.';
  if (type !== 'choice' && options?.length) return 'has options, which only a choice takes.';
  if (type === 'reference' && target === undefined) return 'is a reference, so it needs a target.';
  if (type !== 'reference' && target !== undefined) return 'has a target, which only a reference takes.';
  if (type === 'json' && (unique || indexed)) return 'is JSON, which cannot be unique or indexed.';
  const repeated = options?.find((option, index) => options.findIndex((other) => sameName(option, other)) < index);
  return repeated === undefined ? undefined : `lists the option ${quote(repeated)} twice.`;
}

/**
 * Checks a new dimension against its siblings.
 * @param targets The ids of the objects that a reference may point to, by name.
 */
export function defineDimension(
  fields: DimensionFields,
  siblings: readonly StoredDimension[],
  targets: ReadonlyMap<string, string>,
): StoredDimension {
  const { type, description, options, target, required = false, unique = false } = fields;
  const name = checkedName(fields.name);
  const fault = faultOf(fields);
  if (fault !== undefined) throw new Refusal('invalid', `The dimension ${quote(name)} ${fault}`);
  const live = siblings.filter(({ removed }) => !removed);
  if (live.some((sibling) => sameName(sibling.name, name))) {
    throw new Refusal('taken', `The object has a dimension ${quote(name)} already. Choose another name.`);
  }
  if (live.length >= LIMITS.dimensionsPerObject) {
    throw new Refusal('too_large', `An object takes at most ${LIMITS.dimensionsPerObject} dimensions. Split it.`);
  }
  const targetId = target === undefined ? undefined : targets.get(target.normalize());
  if (target !== undefined && targetId === undefined) {
    throw new Refusal(
      'not_found',
      `There is no object ${quote(target)} to refer to.${didYouMean(target, targets.keys())}`,
    );
  }
  return {
    id: Math.max(0, ...siblings.map(({ id }) => id)) + 1,
    ...{ name, type, description, required, unique, targetId },
    indexed: unique || (fields.indexed ?? type === 'reference'),
    options: type === 'choice' ? options : undefined,
  };
}
