import { SqlMigration } from './sql-migration.js';

export class Solutions1798848000016 extends SqlMigration {
  protected readonly sql = `SELECT`;
}
