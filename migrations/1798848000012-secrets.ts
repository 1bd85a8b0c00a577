import { SqlMigration } from './sql-migration.js';

export class Secrets1798848000012 extends SqlMigration {
  protected readonly sql = `SELECT`;
}
