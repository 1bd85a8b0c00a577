import { hash } from 'node:crypto';
import type { Described } from '../description/description.js';

const NAME_LENGTH = 64;
const SUFFIX_LENGTH = 6;

export function snakeCase(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, '$1$3_$2$4')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^_|_$/g, '');
}

/**
 * Gives each operation a name of its own. One that had a name keeps it. A name that is too long, or that two would
 * share, ends in a digest of the operation, so none depends on the order of the description.
 * @param former The names from the import before, by key.
 * @param taken The names of all other tools.
 */
export function nameOperations<Given extends Pick<Described, 'key' | 'title'>>(
  connection: string,
  operations: readonly Given[],
  former: ReadonlyMap<string, string>,
  taken: ReadonlySet<string>,
): (Given & { name: string })[] {
  const plain = operations.map(
    ({ key, title }) => former.get(key) ?? `${snakeCase(connection)}_${snakeCase(title) || snakeCase(key)}`,
  );
  const uses = new Map<string, number>();
  for (const name of plain) uses.set(name, (uses.get(name) ?? 0) + 1);
  return operations.map((operation, index) => {
    const wanted = plain[index] ?? '';
    const free = uses.get(wanted) === 1 && wanted.length <= NAME_LENGTH && !taken.has(wanted);
    if (free || former.has(operation.key)) return { ...operation, name: wanted };
    const stem = wanted.slice(0, NAME_LENGTH - SUFFIX_LENGTH - 1).replace(/_$/, '');
    for (let salt = ''; ; salt += '+') {
      const name = `${stem}_${hash('sha256', operation.key + salt).slice(0, SUFFIX_LENGTH)}`;
      if (uses.has(name) || taken.has(name)) continue;
      uses.set(name, 1);
      return { ...operation, name };
    }
  });
}
