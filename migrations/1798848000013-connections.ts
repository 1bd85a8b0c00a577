import { SqlMigration } from './sql-migration.js';

export class Connections1798848000013 extends SqlMigration {
  protected readonly sql = `SELECT`;
}
