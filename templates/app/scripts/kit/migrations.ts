import { basename } from 'node:path';
import { migrated } from '../../test/kit/database';
import { filesIn, write } from './files';

export function addMigration(name: string, statements: string[]): void {
  const numbers = filesIn('migrations').map((path) => parseInt(basename(path), 10) || 0);
  const next = String(Math.max(0, ...numbers) + 1).padStart(4, '0');
  write(`migrations/${next}_${name}.sql`, `${statements.map((statement) => `${statement};\n`).join('')}`);
}

/** Whether the migrations leave a table or an index of this name. */
export function inSchema(name: string): boolean {
  using database = migrated();
  return database.query('SELECT 1 FROM sqlite_master WHERE lower(name) = ?').get(name) !== null;
}

export const createTable = (name: string, columns: string[]): string =>
  `CREATE TABLE "${name}" (\n${columns.map((column) => `  ${column}`).join(',\n')}\n)`;
