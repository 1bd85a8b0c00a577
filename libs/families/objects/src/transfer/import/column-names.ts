import { CONNECTIVES } from '@remit/kernel';

const RESERVED: readonly string[] = ['id', ...CONNECTIVES];

/** Equal for two spellings of one header, such as "Due Date" and due_date. */
export const fold = (header: string): string =>
  header
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '');

/** The dimension that a header becomes in a new object, or nothing if it has no letter or digit. */
export function nameFor(header: string): string | undefined {
  const words = header
    .normalize('NFKC')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  const name = words && [...words.join('_')].slice(0, 60).join('');
  if (!name) return undefined;
  if (RESERVED.includes(name)) return `source_${name}`;
  return /^\p{L}/u.test(name) ? name : `column_${name}`;
}
