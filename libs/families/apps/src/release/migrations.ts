import type { Migration } from '@remit/hosting';
import { quote, Refusal } from '@remit/kernel';
import type { Entry, Repository, Tree } from '@remit/sandbox';

const FOLDER = 'migrations/';

const numberOf = (path: string): number => parseInt(path.slice(FOLDER.length), 10);

export const isMigration = (path: string): boolean => /^migrations\/[^/]+\.sql$/i.test(path);

const migrationsIn = (tree: Tree): [string, Entry][] =>
  [...tree].filter(([path]) => isMigration(path)).sort(([a], [b]) => numberOf(a) - numberOf(b));

/** Refuses migrations whose order is not clear from their numbers. */
export function checkNumbers(tree: Tree): void {
  const paths = migrationsIn(tree).map(([path]) => path);
  const unnumbered = paths.find((path) => !(numberOf(path) >= 0));
  if (unnumbered) throw new Refusal('invalid', `${quote(unnumbered)} has no number. Name it like 0001_tickets.sql.`);
  const next = String(Math.max(...paths.map(numberOf)) + 1).padStart(4, '0');
  for (const [index, path] of paths.entries()) {
    const before = paths[index - 1];
    if (before === undefined || numberOf(before) !== numberOf(path)) continue;
    const fix = `Give the branch's own the number ${next} with app_file_move.`;
    throw new Refusal('migration_clash', `${quote(before)} and ${quote(path)} have the same number. ${fix}`);
  }
}

/** A migration of the earlier tree that the later one has changed or lost. */
export function rewritten(earlier: Tree, later: Tree): string | undefined {
  return migrationsIn(earlier).find(([path, { blob }]) => later.get(path)?.blob !== blob)?.[0];
}

/** Production will not run a migration twice, so a change to one would be previewed and never applied. */
export function checkKept(main: Tree, branch: Tree): void {
  const path = rewritten(main, branch);
  if (path === undefined) return;
  throw new Refusal('invalid', `${quote(path)} is on main, so it cannot change. Put it back, and add a new migration.`);
}

export async function readMigrations(repository: Repository, tree: Tree): Promise<Migration[]> {
  const files = await repository.read(migrationsIn(tree));
  return [...files].map(([path, content]) => ({
    name: path.slice(FOLDER.length),
    sql: new TextDecoder().decode(content),
  }));
}
