import { quote, Refusal } from '@remit/kernel';

export const CODE_LIMITS = { fileBytes: 10 * 2 ** 20, files: 5_000, treeBytes: 100 * 2 ** 20 } as const;

/** Why a path cannot be that of a file in a repository, or nothing if it can. */
export function objectionTo(path: string): string | undefined {
  const parts = path.split('/');
  if (path.startsWith('/') || parts.includes('..')) return 'leaves the checkout';
  if (parts.some((part) => part === '' || part === '.')) return 'does not name a file';
  if (path.startsWith('-')) return 'would read as an option';
  if (/[\p{Cc}\p{Cf}\p{Cs}\\\ufffd]/u.test(path)) return 'has a backslash or an invisible character';
  if (parts.some((part) => /^(\.git[. ]*|git~1|\.gitmodules)$/i.test(part))) return "is git's own";
  if (parts.includes('node_modules')) return 'is among the installed packages';
  if (path.length > 500 || parts.some((part) => Buffer.byteLength(part) > 255)) return 'is too long';
  return undefined;
}

/** A caller's path as the repository spells it. */
export function checkedPath(given: string): string {
  const path = given.replace(/^\.\//, '');
  const objection = objectionTo(path);
  if (!objection) return path;
  throw new Refusal('invalid', `The path ${quote(given)} ${objection}. Give one such as "src/index.ts".`);
}

export const foldersOf = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** Refuses a set of files that could not be checked out, or is past the limits. */
export function checkFiles(files: ReadonlyMap<string, { readonly size: number; readonly mode: string }>): void {
  let bytes = 0;
  for (const [path, { size, mode }] of files) {
    checkedPath(path);
    const file = foldersOf(path).find((folder) => files.has(folder));
    if (file) throw new Refusal('invalid', `${quote(file)} cannot be both a file and the folder of ${quote(path)}.`);
    if (!mode.startsWith('100')) throw new Refusal('invalid', `${quote(path)} is a link. Only plain files are kept.`);
    if (size > CODE_LIMITS.fileBytes) throw new Refusal('too_large', `${quote(path)} is larger than 10 MB.`);
    bytes += size;
  }
  if (files.size > CODE_LIMITS.files || bytes > CODE_LIMITS.treeBytes) {
    throw new Refusal(
      'too_large',
      'A branch holds at most 5,000 files and 100 MB. List generated files in .gitignore.',
    );
  }
}
