import { SqlMigration } from './sql-migration.js';

export class Operators1798848000018 extends SqlMigration {
  protected readonly sql = `SELECT`;
}
