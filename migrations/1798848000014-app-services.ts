import { SqlMigration } from './sql-migration.js';

export class AppServices1798848000014 extends SqlMigration {
  protected readonly sql = `SELECT`;
}
